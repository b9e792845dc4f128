#pragma once

#include <cstddef>
#include <cstdint>

// The API's limits, which the service enforces and clients can plan by.
namespace entitled::limits {

inline constexpr size_t kPurchaseIdBytes = 4096;
inline constexpr size_t kNameBytes = 256;
inline constexpr size_t kRawPayloadBytes = size_t{64} << 10;
inline constexpr int kMessageBytes = 16 << 20;
inline constexpr int kBatch = 1000;
inline constexpr int kPage = 1000;
inline constexpr int kDefaultPage = 100;
inline constexpr int kClaimEvents = 100;
inline constexpr int kLeasedTasks = 100;
inline constexpr int kCurrencies = 100;
inline constexpr int kCreatorShares = 100;
inline constexpr size_t kStoreNameBytes = 32;
inline constexpr int kOpenReservations = 100;
inline constexpr int64_t kReservationSeconds = int64_t{30} * 24 * 3600;
inline constexpr int kCatalogBytes = 4 << 20;
inline constexpr int64_t kAmount = 1'000'000'000'000'000;
inline constexpr int64_t kBalance = 1'000'000'000'000'000'000;
inline constexpr int kWholeMilliPercent = 100'000;
inline constexpr int kWholeBasisPoints = 10'000;

}  // namespace entitled::limits
