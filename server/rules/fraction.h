#pragma once

#include <cstdint>

#include "server/rules/records.h"

namespace entitled::rules {

// Holds any product of two amounts.
__extension__ using Wide = __int128;

inline bool Smaller(Fraction a, Fraction b) { return Wide{a.part} * b.whole < Wide{b.part} * a.whole; }

// To the nearest unit, halves up.
inline int64_t PartOf(int64_t amount, Fraction fraction) {
  if (fraction.part <= 0) return 0;
  if (fraction.part >= fraction.whole) return amount;
  return static_cast<int64_t>((2 * Wide{amount} * fraction.part + fraction.whole) /
                              (2 * Wide{fraction.whole}));
}

}  // namespace entitled::rules
