#include "storage/records/keys.h"

#include <endian.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace entitled::storage {
namespace {

Digest InBook(Digest digest, v1::Environment environment) {
  digest.low = (digest.low & ~uint64_t{1}) | (environment == v1::SANDBOX ? 1 : 0);
  return digest;
}

std::string HashedName(const StoreId& store) { return v1::Store_Name(store.kind) + store.name; }

// The bits of a transaction key's first half that its id alone does not decide.
constexpr uint64_t kAfterId = (uint64_t{1} << 32) - 1;

}  // namespace

Digest Digest::Of(std::initializer_list<absl::string_view> parts) {
  // Fetching the algorithm and making a context each cost more than hashing an id.
  static const EVP_MD* const sha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                                     &EVP_MD_CTX_free);
  EVP_DigestInit_ex(context.get(), sha256, nullptr);
  for (const absl::string_view part : parts) {
    EVP_DigestUpdate(context.get(), part.data(), part.size());
    // No id holds a NUL, so parts can't run together.
    EVP_DigestUpdate(context.get(), "", 1);
  }
  std::array<uint64_t, 4> hash{};
  EVP_DigestFinal_ex(context.get(), reinterpret_cast<unsigned char*>(hash.data()), nullptr);
  return {be64toh(hash[0]), be64toh(hash[1])};
}

Digest Digest::Random() {
  Digest digest;
  if (RAND_bytes(reinterpret_cast<unsigned char*>(&digest), sizeof digest) != 1) std::abort();
  return digest;
}

Digest Digest::FromHex(absl::string_view hex) {
  Digest digest;
  const bool parsed = absl::SimpleHexAtoi(hex.substr(0, 16), &digest.high) &&
                      absl::SimpleHexAtoi(absl::ClippedSubstr(hex, 16), &digest.low);
  return parsed && digest.Hex() == hex ? digest : Digest();
}

std::string Digest::Hex() const {
  return absl::StrCat(absl::Hex(high, absl::kZeroPad16), absl::Hex(low, absl::kZeroPad16));
}

std::string StoreId::Label() const {
  return kind == v1::OTHER_STORE ? name : absl::AsciiStrToLower(v1::Store_Name(kind));
}

AccountKey AccountKey::Of(v1::Environment environment, absl::string_view account_id) {
  return As<AccountKey>(InBook(Digest::Of({account_id}), environment));
}

AccountKey AccountKey::In(v1::Environment environment) const {
  return As<AccountKey>(InBook(*this, environment));
}

PurchaseKey PurchaseKey::Of(const StoreId& store, v1::Environment environment,
                            absl::string_view purchase_id) {
  return As<PurchaseKey>(
      InBook(Digest::Of({HashedName(store), v1::Environment_Name(environment), purchase_id}), environment));
}

TransactionKey TransactionKey::Of(PurchaseKey purchase, absl::string_view transaction_id,
                                  absl::string_view item_id) {
  const Digest id = Digest::Of({transaction_id});
  TransactionKey key =
      As<TransactionKey>({id.high ^ (purchase.high & kAfterId), id.low ^ purchase.low}).payment();
  if (!item_id.empty()) key.low |= (Digest::Of({item_id}).low & kItemBits) | 1;
  return key;
}

std::pair<Digest, Digest> TransactionKey::RangeOf(absl::string_view transaction_id) {
  const uint64_t high = Digest::Of({transaction_id}).high;
  return {{high & ~kAfterId, 0}, {high | kAfterId, ~uint64_t{0}}};
}

EventKey EventKey::Of(const StoreId& store, absl::string_view app_id, absl::string_view event_id) {
  return {Digest::Of({HashedName(store), app_id, event_id})};
}

RequestKey RequestKey::Of(AccountKey account, absl::string_view request_id) {
  const std::array<uint64_t, 2> bytes = {htobe64(account.high), htobe64(account.low)};
  return {Digest::Of({{reinterpret_cast<const char*>(bytes.data()), sizeof bytes}, request_id})};
}

}  // namespace entitled::storage
