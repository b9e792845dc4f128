"""Turns one order of Steam's report into events, as docs/other-stores.md tabulates it. It calls nothing."""

import hashlib
import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from entitled.v1.common_pb2 import OTHER_STORE, PRODUCTION, SANDBOX
from entitled.v1.event_pb2 import StoreEvent
from steam_report import Order, format_time, parse_time

UNPAID = {"Init", "Approved", "Failed"}
REFUNDED = {"Refunded", "RefundedSuspectedFraud", "RefundedFriendlyFraud"}
PAID = {"Succeeded", "PartialRefund", "Chargedback", *REFUNDED}
# Steam counts every currency in hundredths, even the yen.
MICROS_IN_A_CENT = 10_000
LARGEST_RAW_PAYLOAD = 64 << 10


@dataclass(frozen=True)
class Shop:
    store_name: str
    app_id: int
    sandbox: bool


@dataclass
class Item:
    """All of an order's lines for one item id."""

    units: int = 0
    refunded_units: int = 0
    cents: int = 0


class OrderEvents:
    def __init__(self, shop: Shop, order: Order) -> None:
        self.shop = shop
        self.order = order

    def event_id(self, fact: str) -> str:
        """The same however often the order is read. Production and the sandbox share one space of event ids."""
        return f"{'sandbox' if self.shop.sandbox else 'live'}/{self.order.get('transid')}/{fact}"

    def dispute_mark_id(self) -> str:
        """An event with this id is stored once the order has been charged back."""
        return self.event_id("disputed")

    def events(self, was_disputed: bool) -> list[StoreEvent]:
        """Raises KeyError, TypeError or ValueError for an order that it cannot make sense of."""
        status = self.order["status"]
        if status in UNPAID:
            return []
        if status not in PAID:
            raise ValueError(f"its status is {status!r}")
        items = self.items()
        # What takes currency away goes first, so that it is never granted even for a moment.
        events = [self.refund(item_id, item) for item_id, item in items.items() if item.refunded_units]
        if status == "PartialRefund" and not events:
            raise ValueError("it is partly refunded, and none of its items is marked as refunded")
        changed = format_time(parse_time(self.order["time"]))
        if status == "Chargedback":
            events.append(self.new_event(StoreEvent.NOTICE, event_id=self.dispute_mark_id()))
            events.append(self.new_event(StoreEvent.CHARGEBACK, event_id=self.event_id(f"chargeback/{changed}")))
        elif was_disputed:
            # Steam has no status for a dispute that was won: the order just stops being charged back.
            events.append(self.new_event(StoreEvent.CHARGEBACK_REVERSED, event_id=self.event_id(f"won/{changed}")))
        return events + [self.purchase(item_id, item) for item_id, item in items.items()]

    def notice(self) -> StoreEvent:
        """Keeps an order that could not be used, for support to look at. It leaves the order's own ids free."""
        payload = json.dumps(self.order, sort_keys=True).encode()
        event_id = f"unusable/{hashlib.sha256(payload).hexdigest()}"
        return self.bare_event(StoreEvent.NOTICE, event_id=event_id, store_type="UNUSABLE")

    def items(self) -> dict[str, Item]:
        items: dict[str, Item] = {}
        for line in self.order["items"]:
            item = items.setdefault(str(line["itemid"]), Item())
            item.units += int(line["qty"])
            # `amount` is for the whole quantity, without tax. A price in Entitled is what the player paid.
            item.cents += int(line["amount"]) + int(line["vat"])
            if self.order["status"] in REFUNDED or line["itemstatus"] in REFUNDED:
                item.refunded_units += int(line["qty"])
        return items

    def refund(self, item_id: str, item: Item) -> StoreEvent:
        event_id = self.event_id(f"{item_id}/refund/{item.refunded_units}")
        return self.new_event(
            StoreEvent.REFUND, event_id=event_id, item_id=item_id, refunded_quantity=item.refunded_units
        )

    def purchase(self, item_id: str, item: Item) -> StoreEvent:
        event = self.new_event(
            StoreEvent.PURCHASE,
            event_id=self.event_id(f"{item_id}/purchase"),
            item_id=item_id,
            product_id=f"steam_{item_id}",
            quantity=item.units,
            price_micros=item.cents * MICROS_IN_A_CENT,
            price_currency=self.order["currency"],
            country=self.order.get("country"),
        )
        event.start_time.FromDatetime(parse_time(self.order["timecreated"]))
        event.event_time.CopyFrom(event.start_time)
        if next_payment := self.order.get("nextpayment"):
            # The period lasts through the day of the next payment. A later date is a new fact, with a greater id.
            event.expire_time.FromDatetime(parse_time(str(next_payment)) + timedelta(days=1))
            event.event_id += f"/{next_payment}"
        return event

    def new_event(self, event_type: int, **fields: Any) -> StoreEvent:
        """An event about the order, dated at its last change."""
        order_id, steam_id = str(self.order["orderid"]), str(self.order["transid"])
        event = self.bare_event(event_type, store_type=self.order["status"], order_id=steam_id, **fields)
        event.account_id = str(self.order["steamid"])
        if agreement := self.order.get("agreementid"):
            # A subscription is one purchase, with a transaction for each payment.
            event.purchase_id, event.transaction_id = f"agreement-{agreement}", steam_id
        else:
            # What is bought in the Steam store has no order id of the game's.
            event.purchase_id = f"store-{steam_id}" if order_id == "0" else order_id
        return event

    def bare_event(self, event_type: int, **fields: Any) -> StoreEvent:
        payload = json.dumps(self.order).encode()
        event = StoreEvent(
            store=OTHER_STORE,
            store_name=self.shop.store_name,
            environment=SANDBOX if self.shop.sandbox else PRODUCTION,
            app_id=str(self.shop.app_id),
            type=event_type,
            raw_payload=payload if len(payload) <= LARGEST_RAW_PAYLOAD else None,
            **fields,
        )
        event.event_time.FromDatetime(parse_time(self.order["time"]))
        return event
