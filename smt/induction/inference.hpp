// Guesses an invariant. Nothing here is trusted: the obligations check whatever comes out.
#pragma once

#include "smt/induction/relation.hpp"

namespace gweiqi::smt {

/// Houdini: drops candidates until those that are left hold at the start and survive every faithful
/// step, and makes them the relation's clauses.
///
/// A step is faithful if both games pass, or if one legal move of the source is matched by at most
/// `depth` legal moves of the target, which rest first at a copy of the source's new vertex.
void infer(Session& session, const AnyPair& pair, std::size_t depth, Candidates& candidates,
           Relation& relation);

}  // namespace gweiqi::smt
