#include "server/rules/currency/ledger.h"

#include "server/rules/access/holdings.h"
#include "server/rules/currency/wallet.h"
#include "server/rules/once.h"
#include "server/rules/purchases/grant.h"
#include "server/rules/purchases/settlement.h"

namespace entitled::rules {
namespace {

using Amounts = google::protobuf::RepeatedPtrField<v1::Amount>;

absl::Status CheckAmounts(const Catalog& catalog, const Amounts& amounts) {
  RETURN_IF_ERROR(CheckRange("the number of amounts", amounts.size(), 1, limits::kCurrencies));
  for (int i = 0; i < amounts.size(); ++i) {
    RETURN_IF_ERROR(catalog.CheckCurrency("amounts.currency", amounts[i].currency()));
    RETURN_IF_ERROR(CheckRange("amounts.amount", amounts[i].amount(), 1, limits::kAmount));
    for (int earlier = 0; earlier < i; ++earlier) {
      if (amounts[earlier].currency() != amounts[i].currency()) continue;
      return Invalid("amounts.currency", "repeats ", Quoted(amounts[i].currency()), "; add its amounts up");
    }
  }
  return absl::OkStatus();
}

// Runs a request whose answer is the balances that it leaves.
template <typename Response, typename Message, typename Act>
absl::StatusOr<Response> MoveOnce(Books& books, const Message& request, Act act) {
  return Once<Response>(books, request, [&](Account& account, Request& record, Response& response) {
    RETURN_IF_ERROR(act(account, record));
    ReleaseWaitingGrants(books);
    ListBalances(books.catalog(), books.Find<Account>({books.ResolveAccount(account.key)}),
                 *response.mutable_balances());
    return absl::OkStatus();
  });
}

absl::Status CheckAvailable(const Account& account, const Amounts& amounts) {
  RETURN_IF_ERROR(CheckNotMerged(account));
  for (const v1::Amount& amount : amounts) {
    const int64_t available = BalanceOf(&account, amount.currency()).available();
    if (amount.amount() <= available) continue;
    return Refusal("INSUFFICIENT_FUNDS", "amounts asks for ", amount.amount(), " ", Quoted(amount.currency()),
                   " and ", available, " is available; after a top-up, try again under a new request_id");
  }
  return absl::OkStatus();
}

void Pay(Books& books, Account& account, const Amounts& amounts, Request& record) {
  record.kind = Request::Kind::kSpend;
  record.first_entry = account.entry_count + 1;
  record.entry_count = amounts.size();
  for (const v1::Amount& amount : amounts) {
    Wallet wallet(books, account, amount.currency());
    wallet.Record(v1::Entry::SPEND, nullptr, wallet.Spend(amount.amount()));
    NoteDelta(books, account.key, amount.currency(), -amount.amount());
  }
}

LotName FreeLotOf(const Request& record) { return {false, record.create_time, record.key}; }

void GiveFree(Books& books, Account& account, const Request& record, const Credit& credit,
              v1::Entry::Kind kind) {
  Wallet wallet(books, account, credit.currency);
  wallet.Give(FreeLotOf(record), credit.amount, /*is_new=*/true);
  wallet.Record(kind);
  NoteDelta(books, account.key, credit.currency, credit.amount);
}

void TakeBackProduct(Books& books, Account& account, const Request& exchange) {
  for (const storage::Delta& delta : exchange.deltas) {
    if (delta.amount < 0) continue;
    Wallet wallet(books, account, delta.currency);
    wallet.TakeBack(FreeLotOf(exchange), delta.amount);
    wallet.Record(v1::Entry::SPEND_REVERSAL);
  }
  const v1::Product* product = books.catalog().FindProduct(exchange.product_id);
  if (product == nullptr) return;
  if (const auto access =
          ExchangeGrant(*product, exchange.quantity, exchange.key, exchange.create_time).access) {
    RemoveAccess(books, account, *access);
    books.AddToFeed({Change::Kind::kAccess, account.key, account.version});
  }
}

absl::Status Reverse(Books& books, const Account& spender, const Request* spend) {
  if (spend != nullptr && spend->kind == Request::Kind::kReversedSpend) {
    return Refusal("ALREADY_REVERSED", "spend_request_id names a spend that has been reversed");
  }
  if (spend == nullptr || spend->kind != Request::Kind::kSpend) {
    return NotFound("spend_request_id names no successful Spend or Exchange of this account and environment");
  }
  Account& account = books.OpenAccount(books.ResolveAccount(spender.key));
  for (const storage::Delta& delta : spend->deltas) {
    if (!HasRoom(account, delta.currency, -delta.amount)) return BalanceLimit(delta.currency);
  }
  for (int64_t number = spend->first_entry; number < spend->first_entry + spend->entry_count; ++number) {
    const Entry* entry = books.FindChild<Entry>({spender.key, number});
    if (entry == nullptr) {
      books.ReportContradiction(spender.key, "the entry of a spend is missing");
      continue;
    }
    Wallet wallet(books, account, entry->currency);
    for (const Draw& draw : entry->draws) wallet.Give(draw, draw.amount);
    wallet.Record(v1::Entry::SPEND_REVERSAL);
  }
  TakeBackProduct(books, account, *spend);
  for (const storage::Delta& delta : spend->deltas)
    NoteDelta(books, account.key, delta.currency, -delta.amount);
  books.Edit(*spend).kind = Request::Kind::kReversedSpend;
  return absl::OkStatus();
}

}  // namespace

absl::Status BalanceLimit(absl::string_view currency) {
  return Refusal("BALANCE_LIMIT", "the balance or debt in ", Quoted(currency), " would pass ",
                 limits::kBalance);
}

absl::StatusOr<v1::SpendResponse> Spend(Books& books, const v1::SpendRequest& request) {
  RETURN_IF_ERROR(CheckAmounts(books.catalog(), request.amounts()));
  return MoveOnce<v1::SpendResponse>(books, request, [&](Account& account, Request& record) {
    RETURN_IF_ERROR(CheckAvailable(account, request.amounts()));
    Pay(books, account, request.amounts(), record);
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::GrantResponse> GrantCurrency(Books& books, const v1::GrantRequest& request) {
  RETURN_IF_ERROR(CheckAmounts(books.catalog(), request.amounts()));
  return MoveOnce<v1::GrantResponse>(books, request, [&](Account& account, Request& record) {
    RETURN_IF_ERROR(CheckNotMerged(account));
    for (const v1::Amount& amount : request.amounts()) {
      if (!HasRoom(account, amount.currency(), amount.amount())) return BalanceLimit(amount.currency());
    }
    for (const v1::Amount& amount : request.amounts()) {
      GiveFree(books, account, record, {.currency = amount.currency(), .amount = amount.amount()},
               v1::Entry::GRANT);
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::ExchangeResponse> Exchange(Books& books, const v1::ExchangeRequest& request) {
  RETURN_IF_ERROR(CheckAmounts(books.catalog(), request.amounts()));
  const int64_t units = request.has_quantity() ? request.quantity() : 1;
  RETURN_IF_ERROR(CheckRange("quantity", units, 1, limits::kAmount));
  const v1::Product* product = books.catalog().FindProduct(request.product_id());
  if (product == nullptr) {
    return Error(absl::StatusCode::kInvalidArgument, "UNKNOWN_PRODUCT", "product_id is ",
                 Quoted(request.product_id()), ", which is not in the catalog; check its spelling or add it");
  }
  if (product->kind() == v1::Product::SUBSCRIPTION) {
    return Invalid("product_id", "names a SUBSCRIPTION, whose period only a store can set; use a PASS");
  }
  if (!CreditsFit(*product, units))
    return Invalid("quantity", "would grant more than a balance holds; lower it");
  return MoveOnce<v1::ExchangeResponse>(books, request, [&](Account& account, Request& record) {
    RETURN_IF_ERROR(CheckAvailable(account, request.amounts()));
    const Grant grant = ExchangeGrant(*product, units, record.key, record.create_time);
    for (const Credit& credit : grant.credits) {
      if (!HasRoom(account, credit.currency, credit.amount)) return BalanceLimit(credit.currency);
    }
    Pay(books, account, request.amounts(), record);
    for (const Credit& credit : grant.credits) GiveFree(books, account, record, credit, v1::Entry::EXCHANGE);
    if (grant.access) {
      AddAccess(books, account, *grant.access);
      books.AddToFeed({Change::Kind::kAccess, account.key, account.version});
    }
    record.product_id = product->id();
    record.quantity = units;
    books.effects().names_in_use.emplace(true, product->id());
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::ReverseSpendResponse> ReverseSpend(Books& books, const v1::ReverseSpendRequest& request) {
  RETURN_IF_ERROR(CheckId("spend_request_id", request.spend_request_id()));
  return MoveOnce<v1::ReverseSpendResponse>(books, request, [&](Account& account, Request& /*record*/) {
    const RequestKey spend = RequestKey::Of(account.key, request.spend_request_id());
    return Reverse(books, account, books.FindChild<Request>({account.key, spend}));
  });
}

absl::StatusOr<v1::ForgiveDebtResponse> ForgiveDebt(Books& books, const v1::ForgiveDebtRequest& request) {
  RETURN_IF_ERROR(books.catalog().CheckCurrency("currency", request.currency()));
  RETURN_IF_ERROR(CheckId("reason", request.reason()));
  if (request.has_amount()) RETURN_IF_ERROR(CheckRange("amount", request.amount(), 1, limits::kBalance));
  return MoveOnce<v1::ForgiveDebtResponse>(books, request, [&](Account& account, Request& /*record*/) {
    RETURN_IF_ERROR(CheckNotMerged(account));
    const int64_t debt = BalanceOf(&account, request.currency()).debt;
    if (debt == 0 || request.amount() > debt) {
      return Refusal("NOT_OWED", "the debt in ", Quoted(request.currency()), " is ", debt,
                     "; amount can't be more");
    }
    Wallet wallet(books, account, request.currency());
    wallet.Forgive(request.has_amount() ? request.amount() : debt);
    wallet.Record(v1::Entry::DEBT_FORGIVEN);
    return absl::OkStatus();
  });
}

}  // namespace entitled::rules
