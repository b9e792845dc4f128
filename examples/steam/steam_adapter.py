#!/usr/bin/python3
"""Follows a game's Steam transactions, and delivers them to Entitled.

The position is saved after the events are, so after a crash some orders are read again. That does no harm, because
their events have the same ids as before.
"""

import argparse
import json
import logging
import sys
import time
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

import grpc
from connect import TIMEOUT_SECONDS, connect
from entitled.v1.common_pb2 import OTHER_STORE
from entitled.v1.event_pb2 import APPLIED, DUPLICATE, PARKED, REJECTED, StoreEvent
from entitled.v1.ingest_service_pb2 import BatchIngestEventsRequest, CheckEventRequest, GetLedgerStartRequest
from entitled.v1.ingest_service_pb2_grpc import IngestServiceStub
from steam_events import PAID, OrderEvents, Shop
from steam_report import Order, Report, SteamError, SteamUnavailable, format_time, last_change, parse_time

# Each pass starts this long before the position, in case an order shows up later than the time that it bears.
OVERLAP = timedelta(minutes=10)
# With the largest raw payloads, this many still fit into one message.
BATCH_SIZE = 200
POLL_SECONDS = 60
# A run with --once gives up after this many passes.
MOST_ATTEMPTS = 6


class UsageError(Exception):
    pass


class Position:
    """The time up to which the report was read, in a file."""

    def __init__(self, path: Path, shop: Shop) -> None:
        self.path = path
        self.shop = shop

    def load(self) -> datetime | None:
        if not self.path.exists():
            return None
        try:
            saved = json.loads(self.path.read_text())
            if saved["shop"] != asdict(self.shop):
                raise UsageError(f"{self.path} is the position of {saved['shop']}; give each its own file")
            return parse_time(saved["time"])
        except (KeyError, TypeError, ValueError):
            raise UsageError(f"{self.path} is not a position; delete it to read the report again") from None

    def save(self, position: datetime) -> None:
        # The rename makes sure that a crash leaves either the old file or the new one.
        new = self.path.with_name(self.path.name + ".new")
        new.write_text(json.dumps({"shop": asdict(self.shop), "time": format_time(position)}))
        new.replace(self.path)


class Adapter:
    def __init__(self, channel: grpc.Channel, report: Report, shop: Shop, arguments: argparse.Namespace) -> None:
        self.service = IngestServiceStub(channel)
        self.report = report
        self.shop = shop
        self.position = Position(arguments.position_file, shop)
        self.since: datetime | None = arguments.since
        self.never_delivered: bool = arguments.never_delivered
        self.unusable: set[str] = set()

    def catch_up(self) -> None:
        since, owed_since = self.limits()
        position = self.position.load() or since
        outcomes = []
        for orders in self.report.pages(max(position - OVERLAP, since)):
            outcomes += self.deliver(orders, owed_since)
            position = max(position, last_change(orders))
            self.position.save(position)
        counts = (outcomes.count(APPLIED), outcomes.count(PARKED), outcomes.count(DUPLICATE))
        logging.info("%d applied, %d parked, %d known, up to %s", *counts, format_time(position))

    def limits(self) -> tuple[datetime, datetime | None]:
        """Where reading starts, and the time before which an order must not be granted, if there is one."""
        ledger = self.service.GetLedgerStart(GetLedgerStartRequest(), timeout=TIMEOUT_SECONDS)
        # Steam's times are whole seconds.
        start = datetime.fromtimestamp(ledger.start_time.seconds, UTC)
        if ledger.HasField("cutover_time"):
            # The service itself knows that earlier orders were delivered.
            return self.since or min(start, datetime.fromtimestamp(ledger.cutover_time.seconds, UTC)), None
        since = self.since or start
        if since < start and not self.never_delivered:
            raise UsageError(
                f"--since is before this ledger began, at {format_time(start)}. If another system delivered those "
                "orders, set the catalog's cutover_time. If nothing did, add --never-delivered"
            )
        return since, min(since, start)

    def deliver(self, orders: list[Order], owed_since: datetime | None) -> list[int]:
        pending = [(order, event) for order in orders for event in self.events_of(order, owed_since)]
        outcomes = []
        while batch := pending[:BATCH_SIZE]:
            del pending[:BATCH_SIZE]
            request = BatchIngestEventsRequest(events=[event for _, event in batch])
            results = self.service.BatchIngestEvents(request, timeout=TIMEOUT_SECONDS).results
            for (order, event), result in zip(batch, results, strict=True):
                outcomes.append(result.outcome)
                if result.outcome != REJECTED:
                    continue
                if event.store_type == "UNUSABLE":
                    raise UsageError(f"the service refuses even a notice: {result.reason}")
                pending.append((order, self.set_aside(order, result.reason)))
        return outcomes

    def events_of(self, order: Order, owed_since: datetime | None) -> list[StoreEvent]:
        mapping = OrderEvents(self.shop, order)
        try:
            events = mapping.events(order["status"] in PAID and self.is_stored(mapping.dispute_mark_id()))
            if owed_since and parse_time(order["timecreated"]) < owed_since:
                # An old order is in the report because it has changed. Whatever came before Entitled delivered it.
                return [event for event in events if event.type != StoreEvent.PURCHASE]
            return events
        except (KeyError, TypeError, ValueError) as error:
            return [self.set_aside(order, repr(error))]

    def set_aside(self, order: Order, problem: str) -> StoreEvent:
        """One order that cannot be used must not hold up the rest."""
        notice = OrderEvents(self.shop, order).notice()
        if notice.event_id not in self.unusable:
            self.unusable.add(notice.event_id)
            logging.error("order %r is kept as the notice %s: %s", order.get("orderid"), notice.event_id, problem)
        return notice

    def is_stored(self, event_id: str) -> bool:
        request = CheckEventRequest(
            store=OTHER_STORE, store_name=self.shop.store_name, app_id=str(self.shop.app_id), event_id=event_id
        )
        return bool(self.service.CheckEvent(request, timeout=TIMEOUT_SECONDS).known)


def catch_up_patiently(adapter: Adapter, once: bool) -> None:
    """Waits out Steam and the service, with a pause that doubles from a second to about four minutes."""
    failures = 0
    while True:
        try:
            return adapter.catch_up()
        except SteamUnavailable as error:
            problem = str(error)
        except grpc.RpcError as error:
            problem = f"the service answered {error.code().name}: {error.details()}"
            if error.code() not in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED):
                raise UsageError(problem) from None
        failures += 1
        if once and failures == MOST_ATTEMPTS:
            raise UsageError(problem)
        logging.warning("will try again: %s", problem)
        time.sleep(2 ** min(failures - 1, 8))


def read_key(path: Path) -> str:
    key = path.read_bytes().strip()
    # An error about a malformed header would quote it.
    if not key.isalnum():
        raise UsageError(f"{path} must hold the publisher key and nothing else")
    return key.decode()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("position_file", type=Path, help="made if it is missing")
    parser.add_argument("--app-id", type=int, required=True)
    parser.add_argument("--key-file", type=Path, required=True, help="holds the publisher's Web API key")
    parser.add_argument("--sandbox", action="store_true", help="follow ISteamMicroTxnSandbox")
    parser.add_argument("--store-name", default="steam", help="give each app its own, if their order ids can be alike")
    parser.add_argument("--since", type=parse_time, help="where to start; by default, when the ledger began")
    parser.add_argument("--never-delivered", action="store_true", help="grant orders from before the ledger began")
    parser.add_argument("--once", action="store_true", help="exit at the end of the report")
    parser.add_argument("--api-url", default="https://partner.steam-api.com")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    shop = Shop(arguments.store_name, arguments.app_id, arguments.sandbox)
    try:
        report = Report(arguments.api_url, shop.app_id, shop.sandbox, read_key(arguments.key_file))
        with connect() as channel:
            adapter = Adapter(channel, report, shop, arguments)
            while True:
                catch_up_patiently(adapter, arguments.once)
                if arguments.once:
                    return 1 if adapter.unusable else 0
                time.sleep(POLL_SECONDS)
    except (OSError, SteamError, UsageError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
