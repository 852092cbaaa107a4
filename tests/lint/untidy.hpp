// See untidy.cpp.
#pragma once

namespace untidy {

inline int* nothing() { return 0; }  // modernize-use-nullptr

}  // namespace untidy
