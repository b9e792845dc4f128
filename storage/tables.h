#pragma once

#include <functional>
#include <tuple>

#include "storage/records/working_set.h"

// Each record's table and columns, from which its statements are made. Columns(c, row) shows `c` each
// column in turn, starting with those of the row's id:
//   c(name, field)                a plain column
//   c.Bytes(name, field)          a bytea
//   c.Unread(name, field)         a bytea that is written and not loaded
//   c.List(name, vector, member)  an array of one member of each element
namespace entitled::storage {

template <typename Row>
struct Table;

void TermsColumns(auto& c, auto& terms) {
  c("product_id", terms.product_id);
  c("quantity", terms.quantity);
  c("start_time", terms.start_time);
  c("expire_time", terms.expire_time);
  c("grace_expire_time", terms.grace_expire_time);
  c("access_only", terms.access_only);
  c("price_micros", terms.price_micros);
  c("price_currency", terms.price_currency);
  c("order_id", terms.order_id);
}

void DrawColumns(auto& c, auto& draws) {
  c.List("draw_sources", draws, &Draw::source);
  c.List(
      "draw_unix_micros", draws, [](auto& draw) -> auto& { return draw.time.unix_micros; });
  c.List("draw_paid", draws, &Draw::paid);
  c.List("draw_amounts", draws, &Draw::amount);
}

void MovementColumns(auto& c, auto& row) {
  c("account_key", row.account);
  c("number", row.number);
  c("kind", row.kind);
  c("currency", row.currency);
  c("delta", row.delta);
  c("balance_after", row.balance_after);
  c("create_time", row.create_time);
  c("event_key", row.cause.event);
  c("requester_key", row.cause.requester);
  c("request_key", row.cause.request);
  c("caller", row.cause.caller);
  c("purchase_key", row.purchase);
  c("transaction_key", row.transaction);
}

template <>
struct Table<Event> {
  static constexpr const char* kName = "events";
  static void Columns(auto& c, auto& row) {
    c("event_key", row.key);
    c("store", row.store);
    c("environment", row.environment);
    c("app_id", row.app_id);
    c("event_id", row.event_id);
    c("event_time", row.event_time);
    c("type", row.type);
    c("store_type", row.store_type);
    c("purchase_key", row.purchase);
    c("ordinal", row.ordinal);
    c("transaction_id", row.transaction_id);
    c("item_id", row.item_id);
    c("replaces_purchase_id", row.replaces_purchase_id);
    c("account_key", row.account);
    TermsColumns(c, row.terms);
    c("country", row.country);
    c("refunded_quantity", row.refunded_quantity);
    c("refunded_milli_percent", row.refunded_milli_percent);
    c("keep_access", row.keep_access);
    c("respond_by_time", row.respond_by_time);
    c("response_token", row.response_token);
    c("from_receipt", row.from_receipt);
    c("acknowledged", row.acknowledged);
    c.Unread("raw_payload", row.raw_payload);
    c("outcome", row.outcome);
    c("receive_time", row.receive_time);
    c("caller", row.caller);
    c.List("entry_account_keys", row.entries, &EntryName::account);
    c.List("entry_numbers", row.entries, &EntryName::number);
    c.List("earning_account_keys", row.earning_entries, &EntryName::account);
    c.List("earning_numbers", row.earning_entries, &EntryName::number);
  }
};

template <>
struct Table<Payload> {
  static constexpr const char* kName = "events";
  static void Columns(auto& c, auto& row) {
    c("event_key", row.key);
    c.Bytes("raw_payload", row.bytes);
  }
};

template <>
struct Table<Purchase> {
  static constexpr const char* kName = "purchases";
  static void Columns(auto& c, auto& row) {
    c("purchase_key", row.key);
    c("version", row.version);
    c("store", row.store);
    c("purchase_id", row.purchase_id);
    c("first_event_key", row.first_event);
    c("event_count", row.event_count);
    c("transaction_count", row.transaction_count);
    c("first_transaction_key", row.first_transaction);
    c("assigned_account_key", row.assigned_to);
    c("claimant_account_key", row.claimed_by);
    c("last_owner_key", row.last_owner);
    c("names_owner", row.names_owner);
    c("replaces_key", row.replaces);
    c("replaces_event_key", row.replaces_event);
    c.List("replaced_by_keys", row.replaced_by, std::identity());
    c("has_refund_requests", row.has_refund_requests);
    c("acknowledgement_settled", row.acknowledgement_settled);
  }
};

template <>
struct Table<Transaction> {
  static constexpr const char* kName = "transactions";
  static void Columns(auto& c, auto& row) {
    c("purchase_key", row.purchase);
    c("transaction_key", row.key);
    c("environment", row.environment);
    c("transaction_id", row.transaction_id);
    c("item_id", row.item_id);
    c.List("term_event_keys", row.term_events, std::identity());
    c.List("refund_event_keys", row.refund_events, std::identity());
    TermsColumns(c, row.facts.terms);
    c("named_account_key", row.facts.named_account);
    c("refunded_part", row.facts.refunded.part);
    c("refunded_whole", row.facts.refunded.whole);
    c("access_units", row.facts.access_units);
    c("revoked", row.facts.revoked);
    c("settled_time", row.facts.settled_time);
    c("owner_key", row.owner);
    c("cut_time", row.cut_time);
    c("cut_refunds", row.cut_refunds);
    c("waits_for", row.waits_for);
    c("catalog_version", row.catalog_version);
    c("lot_time", row.lot_time);
  }
};

template <>
struct Table<RefundRequest> {
  static constexpr const char* kName = "refund_requests";
  static void Columns(auto& c, auto& row) {
    c("purchase_key", row.purchase);
    c("transaction_key", row.transaction);
    c("event_key", row.event);
    c("environment", row.environment);
    c("named_account_key", row.named_account);
    c("account_key", row.account);
    c("event_time", row.event_time);
    c("respond_by_time", row.respond_by_time);
    c("answered", row.answered);
    c("state", row.state);
  }
};

template <>
struct Table<Task> {
  static constexpr const char* kName = "tasks";
  static void Columns(auto& c, auto& row) {
    c("task_key", row.key);
    c("version", row.version);
    c("kind", row.kind);
    c("store", row.store);
    c("environment", row.environment);
    c("app_id", row.app_id);
    c("purchase_key", row.purchase);
    c("transaction_key", row.transaction);
    c("event_key", row.event);
    c("offer_time", row.offer_time);
    c("finished", row.finished);
    c("attempts", row.attempts);
  }
};

template <>
struct Table<Account> {
  static constexpr const char* kName = "accounts";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.key);
    c("version", row.version);
    c("account_id", row.account_id);
    c("erased", row.erased);
    c("merged_into_key", row.merged_into);
    c("consented", row.consented);
    c("has_shortfalls", row.has_shortfalls);
    c("has_waiting_grants", row.has_waiting_grants);
    c("entry_count", row.entry_count);
    c("earning_entry_count", row.earning_entry_count);
    c("lifetime_purchases", row.lifetime_purchases);
    c("lifetime_refunds", row.lifetime_refunds);
    c.List("currencies", row.balances, &Balance::currency);
    c.List("paid", row.balances, &Balance::paid);
    c.List("free", row.balances, &Balance::free);
    c.List("debt", row.balances, &Balance::debt);
  }
};

template <>
struct Table<Entry> {
  static constexpr const char* kName = "entries";
  static void Columns(auto& c, auto& row) {
    MovementColumns(c, row);
    DrawColumns(c, row.draws);
  }
};

template <>
struct Table<EarningEntry> {
  static constexpr const char* kName = "earning_entries";
  static void Columns(auto& c, auto& row) { MovementColumns(c, row); }
};

template <>
struct Table<Lot> {
  static constexpr const char* kName = "lots";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("currency", row.currency);
    c("paid", row.name.paid);
    c("lot_time", row.name.time);
    c("source_key", row.name.source);
    c("remaining", row.remaining);
  }
};

template <>
struct Table<Shortfall> {
  static constexpr const char* kName = "shortfalls";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("currency", row.currency);
    c("source_key", row.source);
    c("owed", row.owed);
    c("written_off", row.written_off);
    DrawColumns(c, row.covers);
  }
};

template <>
struct Table<Holding> {
  static constexpr const char* kName = "holdings";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("until_time", row.until_time);
    c("source_key", row.source);
    c("kind", row.kind);
    c("name", row.name);
    c("start_time", row.start_time);
    c("expire_time", row.expire_time);
    c("count", row.count);
    c("exchanged", row.exchanged);
    c("fingerprint", row.fingerprint);
  }
};

template <>
struct Table<Pass> {
  static constexpr const char* kName = "passes";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("start_time", row.start_time);
    c("source_key", row.source);
    c("product_id", row.product_id);
    c("units", row.units);
  }
};

template <>
struct Table<Request> {
  static constexpr const char* kName = "requests";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("request_key", row.key);
    c("kind", row.kind);
    c("fingerprint", row.fingerprint);
    c("request_id", row.request_id);
    c("reason", row.reason);
    c("caller", row.caller);
    c("create_time", row.create_time);
    c.List("currencies", row.deltas, &Delta::currency);
    c.List("deltas", row.deltas, &Delta::amount);
    c("first_entry", row.first_entry);
    c("entry_count", row.entry_count);
    c("product_id", row.product_id);
    c("quantity", row.quantity);
    c("status_code", row.status_code);
    c.Bytes("answer", row.answer);
  }
};

template <>
struct Table<Earning> {
  static constexpr const char* kName = "earnings";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("currency", row.currency);
    c("earned_micros", row.earned_micros);
    c("reversed_micros", row.reversed_micros);
    c("paid_micros", row.paid_micros);
  }
};

template <>
struct Table<Tie> {
  static constexpr const char* kName = "ties";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("kind", row.kind);
    c("other_key", row.other);
  }
};

template <>
struct Table<CatalogVersion> {
  static constexpr const char* kName = "catalogs";
  static void Columns(auto& c, auto& row) {
    c("version", row.version);
    c("digest", row.digest);
    c("content", row.content);
    c("create_time", row.create_time);
    c("caller", row.caller);
  }
};

template <>
struct Table<NameInUse> {
  static constexpr const char* kName = "names_in_use";
  static void Columns(auto& c, auto& row) {
    c("is_product", row.is_product);
    c("name", row.name);
  }
};

template <>
struct Table<FeedRun> {
  static constexpr const char* kName = "feed";
  static void Columns(auto& c, auto& row) {
    c("last_position", row.last_position);
    c("create_time", row.create_time);
    c.List("kinds", row.changes, &Change::kind);
    c.List("account_keys", row.changes, &Change::account);
    c.List("numbers", row.changes, &Change::number);
    c.List("purchase_keys", row.changes, &Change::purchase);
    c.List("transaction_keys", row.changes, &Change::transaction);
    c.List("other_keys", row.changes, &Change::other);
  }
};

// Not a table: each query that gives totals has these columns.
template <>
struct Table<Total> {
  static constexpr const char* kName = "totals";
  static void Columns(auto& c, auto& row) {
    c("account_key", row.account);
    c("currency", row.currency);
    c("kind", row.kind);
    c("amount", row.amount);
    c("count", row.count);
    c("broken", row.broken);
  }
};

}  // namespace entitled::storage
