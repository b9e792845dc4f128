#pragma once

namespace entitled {

// CMake reads this for the packages.
inline constexpr char kVersion[] = "1.0.0";

}  // namespace entitled
