// The report of `check` and `merge` as JSON, both ways.
#pragma once

#include "checks/campaign/campaign.hpp"

namespace gweiqi {

/// Where a counterexample went.
struct SavedFiles {
  std::string games;    ///< Empty if they could not be written.
  std::string picture;  ///< Likewise.
  std::string warning;  ///< Why not.
  std::string record;   ///< For Go, the SGF file.
};

struct CheckRun {
  std::vector<std::string> command;
  std::uint64_t seed = 0;
  std::string fingerprint;
  std::string family;  ///< Such as "go 1x4", if the run was on one.
  std::optional<Shard> shard;
  std::size_t merged = 0;  ///< How many shards the report was put together from.
  CampaignReport report;
  SavedFiles saved;    ///< Of a failure.
  std::string replay;  ///< The shell command that repeats it.
};

std::string check_json(const CheckRun& run);
/// Reads that back. Throws InputError unless the file is the whole report of a shard.
CheckRun read_shard_report(const std::string& path);

}  // namespace gweiqi
