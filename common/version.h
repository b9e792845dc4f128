#pragma once

namespace entitled {

// CMake reads this for the packages.
inline constexpr char kVersion[] = "2.0.0";

}  // namespace entitled
