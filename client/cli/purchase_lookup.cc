#include "client/cli/purchase_lookup.h"

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

#include "client/cli/stores.h"

namespace entitled::cli {
namespace {

absl::StatusOr<std::vector<v1::Transaction>> MatchesInAnyStore(Session& session) {
  return session.Collect(&Client::FindPurchases, &v1::FindPurchasesResponse::transactions);
}

// `matches` has one transaction of each purchase, by purchase_id.
absl::Status Ambiguous(const std::map<std::string, v1::Transaction>& matches) {
  std::vector<std::string> descriptions;
  descriptions.reserve(matches.size());
  for (const auto& [purchase_id, transaction] : matches) {
    const std::string owner =
        transaction.account_id().empty() ? "no owner" : "of " + transaction.account_id();
    descriptions.push_back(
        absl::StrCat(purchase_id, " (", JoinParts({transaction.product_id(), owner}), ")"));
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "this id fits ", matches.size(),
      " purchases; give the purchase id of the one that you mean: ", absl::StrJoin(descriptions, ", ")));
}

// Keeps only the transactions that are preferred, if any are.
template <typename Preferred>
void Prefer(std::vector<v1::Transaction>& matches, const Preferred& preferred) {
  if (std::any_of(matches.begin(), matches.end(), preferred)) std::erase_if(matches, std::not_fn(preferred));
}

}  // namespace

absl::StatusOr<v1::Purchase> FetchPurchase(Session& session, const std::string& purchase_id) {
  v1::GetPurchaseRequest request;
  request.set_purchase_id(purchase_id);
  request.set_page_size(1);
  ASSIGN_OR_RETURN(const auto response, session.Call(&Client::GetPurchase, request));
  return response.purchase();
}

absl::StatusOr<std::optional<std::string>> LookUpPurchase(Session& session) {
  ASSIGN_OR_RETURN(const auto typed, session.Fill<v1::GetPurchaseRequest>());
  ASSIGN_OR_RETURN(const auto transactions, MatchesInAnyStore(session));
  std::map<std::string, v1::Transaction> matches;
  for (const v1::Transaction& transaction : transactions) {
    if (StoreName::Of(transaction) == StoreName::Of(typed)) matches[transaction.purchase_id()] = transaction;
  }
  const std::string id = session.Text("id");
  // A purchase's own id always means that purchase. Otherwise some purchases could not be named at all.
  if (matches.contains(id)) return id;
  if (matches.size() > 1) return Ambiguous(matches);
  if (matches.size() == 1) return matches.begin()->first;

  // FindPurchases lists transactions, so it misses a purchase that has none yet, such as one assigned ahead.
  const absl::Status stored = FetchPurchase(session, id).status();
  if (absl::IsNotFound(stored)) return std::nullopt;
  RETURN_IF_ERROR(stored);
  return id;
}

absl::StatusOr<std::string> RequirePurchase(Session& session) {
  ASSIGN_OR_RETURN(const std::optional<std::string> purchase_id, LookUpPurchase(session));
  if (!purchase_id) return UnknownPurchase(session);
  return *purchase_id;
}

absl::StatusOr<v1::TransactionRef> RequireTransaction(Session& session) {
  ASSIGN_OR_RETURN(const auto typed, session.Fill<v1::GetPurchaseRequest>());
  ASSIGN_OR_RETURN(auto matches, MatchesInAnyStore(session));
  std::erase_if(matches, [&](const v1::Transaction& each) {
    return session.Has("store") && StoreName::Of(each) != StoreName::Of(typed);
  });
  if (matches.empty()) return UnknownPurchase(session);
  std::erase_if(matches, [&](const auto& each) {
    return session.Has("item") && each.item_id() != session.Text("item");
  });
  if (matches.empty()) return absl::NotFoundError("--item: the order has no such item");
  Prefer(matches, [&](const auto& each) { return each.account_id() == session.Text("account_id"); });
  Prefer(matches, [&](const auto& each) { return each.transaction_id() == session.Text("id"); });
  if (matches.size() > 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "this id fits ", matches.size(),
        " transactions, which `purchases find` lists; give a transaction's own id, --store or --item"));
  }
  v1::TransactionRef found;
  StoreName::Of(matches[0]).CopyTo(found);
  found.set_purchase_id(matches[0].purchase_id());
  found.set_transaction_id(matches[0].transaction_id());
  found.set_item_id(matches[0].item_id());
  return found;
}

absl::StatusOr<std::string> MatchInOtherEnvironment(Session& session) {
  const bool in_sandbox = session.environment() == v1::SANDBOX;
  ASSIGN_OR_RETURN(auto request, session.Fill<v1::FindPurchasesRequest>());
  request.set_environment(in_sandbox ? v1::PRODUCTION : v1::SANDBOX);
  ASSIGN_OR_RETURN(const auto page, session.client().FindPurchases(request));
  if (page.transactions().empty()) return "";
  return in_sandbox ? "There is a match in PRODUCTION: leave out --sandbox to see it."
                    : "There is a match in the SANDBOX: add --sandbox to see it.";
}

absl::Status UnknownPurchase(Session& session) {
  ASSIGN_OR_RETURN(const auto typed, session.Fill<v1::GetPurchaseRequest>());
  const std::string store = session.Has("store") ? StoreName::Of(typed).Typed() : "";
  ASSIGN_OR_RETURN(std::string advice, MatchInOtherEnvironment(session));
  ASSIGN_OR_RETURN(const auto other_stores, MatchesInAnyStore(session));
  if (!other_stores.empty()) {
    advice = absl::StrCat("There is a match in ", StoreName::Of(other_stores.front()).Typed(), ".");
  } else if (advice.empty() && typed.store() == v1::OTHER_STORE) {
    advice = "Check the store's name too. Apple's is app_store, and Google's is play_store.";
  } else if (advice.empty()) {
    advice = absl::StrCat("To ask the store, run `entitlectl ",
                          session.environment() == v1::SANDBOX ? "--sandbox " : "", "purchases refresh ",
                          store.empty() ? "app_store" : store,
                          " ID`. For app_store, the order id in a player's e-mail from Apple will do.");
  }
  return absl::NotFoundError(JoinParts({"no", store, "transaction, order or purchase in",
                                        v1::Environment_Name(session.environment()), "has this id.", advice},
                                       " "));
}

}  // namespace entitled::cli
