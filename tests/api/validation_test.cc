#include "common/limits.h"
#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class Validation : public ApiTest {};

// Text that does not compress, so that it takes its full size in an index.
std::string Noise(size_t bytes) {
  std::string text;
  while (text.size() < bytes) text += NewRequestId();
  return text.substr(0, bytes);
}

TEST_F(Validation, AnEventWithoutARequiredFieldIsRefusedByName) {
  for (const char* field :
       {"store", "environment", "app_id", "event_id", "event_time", "type", "purchase_id", "product_id"}) {
    EXPECT_THAT(TryDeliver(ann.Purchase().Without(field)), IsRefusedFor(field));
  }
  EXPECT_THAT(client.IngestEvent({}), IsRefusedFor("event"));
  EXPECT_THAT(NewChanges(), IsEmpty());
}

TEST_F(Validation, AnEventWithABadValueIsRefusedByNameAndCanThenBeSentRight) {
  const Event purchase = ann.Purchase();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"store", "store: 9"},
      {"environment", "environment: 9"},
      {"type", "type: 99"},
      {"event_time", "event_time {seconds: 1700000}"},
      {"event_time", "event_time {seconds: 1700000000000}"},
      {"event_time", "event_time " + DayText(1)},
      {"event_time", "event_time {nanos: 1000000000}"},
      {"quantity", "quantity: 0"},
      {"quantity", "quantity: -1"},
      {"start_time", "expire_time " + DayText(3)},
      {"start_time", "start_time {seconds: 9223372036854775807}"},
      {"price_micros", "price_micros: -1 price_currency: 'USD'"},
      {"price_micros", "price_micros: 1000000000000001 price_currency: 'USD'"},
      {"price_currency", "price_micros: 1"},
      {"price_currency", "price_micros: 1 price_currency: 'dollars'"},
      {"refunded_quantity", "type: REFUND refunded_quantity: -1"},
      {"refunded_milli_percent", "type: REFUND refunded_milli_percent: -1"},
      {"refunded_milli_percent", "type: REFUND refunded_quantity: 1 refunded_milli_percent: 1"},
      {"account_id", "account_id: 'a\\0b'"},
      {"product_id", "product_id: 'a\\nb'"},
      {"purchase_id", "purchase_id: 'a\\177b'"},
      {"raw_payload", "raw_payload: '" + Noise(limits::kRawPayloadBytes + 1) + "'"},
  };
  for (const auto& [field, text] : cases) {
    EXPECT_THAT(TryDeliver(purchase.With("$0", text)), IsRefusedFor(field)) << text.substr(0, 80);
  }
  EXPECT_EQ(Deliver(purchase), v1::APPLIED);
}

TEST_F(Validation, EveryTextFieldWorksAtItsLimitAndIsRefusedPastIt) {
  Event longest = ann.Purchase().With("store: PLAY_STORE raw_payload: '$0'", Noise(limits::kRawPayloadBytes));
  const auto fill = [&](std::initializer_list<const char*> fields, size_t bytes) {
    for (const char* field : fields) {
      EXPECT_THAT(TryDeliver(ann.Purchase().With("$0: '$1'", field, Noise(bytes + 1))), IsRefusedFor(field));
      longest = longest.With("$0: '$1'", field, Noise(bytes));
    }
  };
  fill({"purchase_id", "transaction_id", "order_id", "replaces_purchase_id", "response_token"},
       limits::kPurchaseIdBytes);
  fill({"app_id", "event_id", "store_type", "item_id", "account_id", "country"}, limits::kNameBytes);
  EXPECT_EQ(Deliver(longest), v1::APPLIED);
  EXPECT_EQ(NetBalance(client, longest->account_id()), 100);
  EXPECT_THAT(client.GetEvent(Fields(longest.Key())),
              Has("record {event {$0}}", longest->ShortDebugString()));
  for (const std::string& id : {longest->purchase_id(), longest->transaction_id(), longest->order_id()}) {
    EXPECT_THAT(Must(client.FindPurchases(Fields("id: '$0'", id))).transactions(), SizeIs(1));
    EXPECT_THAT(Must(client.FindPurchases(Fields("id: '$0'", id.substr(0, 300)))).transactions(), IsEmpty());
  }
}

TEST_F(Validation, TextThatMeansSomethingToSqlStaysText) {
  for (const char* odd :
       {"NULL", "{a,b}", "\"", "\\", "'); --", ":name $1 %s", " padded ", "日本語🙂"}) {
    v1::StoreEvent event = PurchaseEvent(odd);
    event.set_event_id(odd);
    event.set_purchase_id(odd);
    event.set_transaction_id(odd);
    event.set_raw_payload(std::string("\0\xff\\x", 4));
    auto spend = AmountRequest<v1::SpendRequest>(odd, 1);
    spend.set_request_id(odd);
    spend.set_reason(odd);
    EXPECT_EQ(Ingest(client, event), v1::APPLIED);
    Must(client.Spend(spend));
    v1::ListEntriesRequest list;
    list.set_account_id(odd);
    const auto page = Must(client.ListEntries(list));
    ASSERT_THAT(page.entries(), SizeIs(2)) << odd;
    EXPECT_EQ(page.entries(0).transaction().purchase_id(), odd);
    EXPECT_EQ(page.entries(1).cause().reason(), odd);
    EXPECT_EQ(page.entries(1).account_id(), odd);
  }
}

TEST_F(Validation, IdsThatJoinToTheSameTextStayApart) {
  const Event purchase = ann.Purchase();
  Deliver({purchase.With("transaction_id: 'ab' item_id: 'c' app_id: 'x' event_id: 'y$0'", ann.id()),
           purchase.With("transaction_id: 'a' item_id: 'bc' app_id: 'xy' event_id: '$0'", ann.id())});
  EXPECT_EQ(ann.Holds(), Paid(200));
}

TEST_F(Validation, BadAmountsAreRefusedWithoutUsingUpTheRequestId) {
  for (const auto& [field, amounts] : std::vector<std::pair<const char*, const char*>>{
           {"amounts", ""},
           {"amount", "amounts {currency: 'gem' amount: 0}"},
           {"amount", "amounts {currency: 'gem' amount: -5}"},
           {"amount", "amounts {currency: 'gem' amount: 1000000000000001}"},
           {"currency", "amounts {currency: 'gems' amount: 1}"},
           {"amounts", "amounts {currency: 'gem' amount: 1} amounts {currency: 'gem' amount: 1}"},
           {"environment", "environment: 7 amounts {currency: 'gem' amount: 1}"},
           {"reason", "reason: 'a\\0' amounts {currency: 'gem' amount: 1}"}}) {
    EXPECT_THAT(client.Grant(ann.Says("request_id: 'r' $0", amounts)), IsRefusedFor(field)) << amounts;
    EXPECT_THAT(client.Spend(ann.Says("request_id: 'r' $0", amounts)), IsRefusedFor(field)) << amounts;
  }
  Must(client.Grant(ann.Says("request_id: 'r' amounts {currency: 'gem' amount: 1000000000000000}")));
  EXPECT_EQ(ann.Holds(), Free(limits::kAmount));
}

TEST_F(Validation, AWriteNeedsARequestId) {
  // Past Client, which would fill one in.
  const v1::GrantRequest request = ann.Says("amounts {currency: 'gem' amount: 1}");
  v1::GrantResponse response;
  EXPECT_THAT(client.connection().Call(request, response), IsRefusedFor("request_id"));
}

TEST_F(Validation, EveryRpcThatTakesAnAccountOrAPageChecksIt) {
  auto& factory = *google::protobuf::MessageFactory::generated_factory();
  const std::vector<std::pair<std::string, std::string>> faults = {{"account_id", "'a\\0b'"},
                                                                   {"page_size", "-1"},
                                                                   {"page_token", "'nonsense'"},
                                                                   {"cursor", "'nonsense'"},
                                                                   {"environment", "7"}};
  const Event purchase = ann.Buy();
  const std::vector<std::pair<std::string, std::string>> good = {
      {"account_id", "'" + ann.id() + "'"},
      {"id", "'x'"},
      {"account_ids", "'x'"},
      {"store", "APP_STORE"},
      {"purchase_id", "'" + purchase->purchase_id() + "'"}};
  for (const auto* service : ApiServices()) {
    for (int i = 0; i < service->method_count(); ++i) {
      const auto& method = *service->method(i);
      const auto has = [&](const std::string& field) {
        return method.input_type()->FindFieldByName(field) != nullptr;
      };
      for (const auto& [field, value] : faults) {
        if (!has(field) || method.server_streaming()) continue;
        const std::unique_ptr<google::protobuf::Message> request(
            factory.GetPrototype(method.input_type())->New());
        const std::unique_ptr<google::protobuf::Message> response(
            factory.GetPrototype(method.output_type())->New());
        for (const auto& [name, text] : good) {
          if (has(name)) MergeText(absl::StrCat(name, ": ", text), *request);
        }
        MergeText(absl::StrCat(field, ": ", value), *request);
        // Other RPCs lack more than this one field, and may name any of them.
        EXPECT_THAT(client.connection().Call(*request, *response),
                    IsRefusedFor(has("page_size") ? field : ""))
            << method.name();
      }
    }
  }
}

TEST_F(Validation, BatchesAndPagesHoldAThousand) {
  std::vector<Event> events;
  v1::BatchGetBalancesRequest accounts;
  for (int i = 0; i <= limits::kBatch; ++i) {
    events.push_back(ann.Purchase());
    accounts.add_account_ids(ann.id());
  }
  EXPECT_THAT(DeliverBatch(events), IsRefusedFor("events"));
  EXPECT_THAT(client.BatchGetBalances(accounts), IsRefusedFor("account_ids"));
  events.pop_back();
  accounts.mutable_account_ids()->RemoveLast();
  ann.Buy();
  Must(DeliverBatch(events));
  EXPECT_EQ(Must(client.BatchGetBalances(accounts)).accounts_size(), limits::kBatch);
  EXPECT_EQ(Must(client.ListEntries(ann.Says())).entries_size(), limits::kDefaultPage);
  EXPECT_EQ(Must(client.ListEntries(ann.Says("page_size: 5000"))).entries_size(), limits::kPage);
  EXPECT_EQ(ann.Transactions().size(), limits::kBatch + 1);
}

TEST_F(Validation, NoMessageInEitherDirectionPassesSixteenMebibytes) {
  const Server server(OwnDatabase());
  const Event heavy = ann.Purchase().With("raw_payload: '$0'", Noise(limits::kRawPayloadBytes));
  v1::BatchIngestEventsRequest batch;
  while (batch.events_size() < 270) *batch.add_events() = *heavy.Again();
  EXPECT_THAT(server.client().BatchIngestEvents(batch), FailsWith(StatusCode::kResourceExhausted));
  while (batch.events_size() > 250) {
    Ingest(server.client(), batch.events(batch.events_size() - 1));
    batch.mutable_events()->RemoveLast();
  }
  Must(server.client().BatchIngestEvents(batch));
  EXPECT_EQ(ALL_PAGES(server.client(), ListEvents, events, Fields("page_size: 1000")).size(), 270);
  EXPECT_EQ(ALL_PAGES(server.client(), GetPurchase, events, Fields("page_size: 1000 $0", heavy.PurchaseKey()))
                .size(),
            270);
}

}  // namespace
}  // namespace entitled::test
