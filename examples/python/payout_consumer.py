#!/usr/bin/python3
"""Follows the feed and pays creators what they are owed, once, wherever it crashes.

The cursor is saved last, so after a crash the same change comes again. Each step before that is keyed by the
change's id and is safe to repeat: choosing the amount, recording the payout, and sending the money.
"""

import argparse
import os
import sqlite3
import time

import grpc
from connect import TIMEOUT_SECONDS, connect
from entitled.v1.feed_service_pb2 import Change, WatchChangesRequest
from entitled.v1.feed_service_pb2_grpc import FeedServiceStub
from entitled.v1.payout_service_pb2 import GetEarningsRequest, RecordPayoutRequest
from entitled.v1.payout_service_pb2_grpc import PayoutServiceStub

SCHEMA = """
CREATE TABLE IF NOT EXISTS progress (only_row INTEGER PRIMARY KEY, cursor TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS plans (key TEXT PRIMARY KEY, micros INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS transfers (key TEXT PRIMARY KEY, creator TEXT, currency TEXT, micros INTEGER);
INSERT OR IGNORE INTO progress VALUES (1, '');
"""


class Consumer:
    def __init__(self, channel: grpc.Channel, state_file: str, crash: bool) -> None:
        self.feed = FeedServiceStub(channel)
        self.payouts = PayoutServiceStub(channel)
        self.crash = crash
        # Each statement commits by itself.
        self.state = sqlite3.connect(state_file, isolation_level=None)
        self.state.executescript(SCHEMA)

    def follow(self, until_caught_up: bool) -> None:
        (cursor,) = self.state.execute("SELECT cursor FROM progress").fetchone()
        for page in self.feed.WatchChanges(WatchChangesRequest(cursor=cursor)):
            for change in page.changes:
                # An erased creator has no id, and can no longer be paid.
                if change.HasField("earning_entry") and change.earning_entry.account_id:
                    self.settle(change)
            self.state.execute("UPDATE progress SET cursor = ?", [page.next_cursor])
            if until_caught_up and page.caught_up:
                return

    def settle(self, change: Change) -> None:
        key = f"change-{change.id}"
        creator, currency = change.earning_entry.account_id, change.earning_entry.currency
        micros = self.plan(key, creator, currency)
        if micros <= 0:
            return
        request = RecordPayoutRequest(request_id=key, account_id=creator, currency=currency, amount_micros=micros)
        try:
            self.payouts.RecordPayout(request, timeout=TIMEOUT_SECONDS)
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.FAILED_PRECONDITION:
                raise
            return  # A refund came in between. Its own change is further on, and settles what is left.
        self.send_money(key, creator, currency, micros)
        if self.crash:
            os._exit(1)

    def plan(self, key: str, creator: str, currency: str) -> int:
        """What was owed when this change was first seen. A repeat must ask for the same amount."""
        totals = self.payouts.GetEarnings(GetEarningsRequest(account_id=creator), timeout=TIMEOUT_SECONDS)
        owed = sum(each.owed_micros for each in totals.earnings if each.currency == currency)
        self.state.execute("INSERT OR IGNORE INTO plans VALUES (?, ?)", [key, owed])
        return int(self.state.execute("SELECT micros FROM plans WHERE key = ?", [key]).fetchone()[0])

    def send_money(self, key: str, creator: str, currency: str, micros: int) -> None:
        """A table stands in for your payment provider. Give the real one `key` as its idempotency key."""
        row = [key, creator, currency, micros]
        is_new = self.state.execute("INSERT OR IGNORE INTO transfers VALUES (?, ?, ?, ?)", row).rowcount
        print("Sent" if is_new else "Already sent", f"{micros / 1e6:.2f} {currency} to {creator!r}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("state_file", help="an SQLite file, made if it is missing")
    parser.add_argument("--until-caught-up", action="store_true", help="exit at the end of the feed")
    parser.add_argument("--crash", action="store_true", help="die after paying, before the cursor is saved")
    arguments = parser.parse_args()
    with connect() as channel:
        consumer = Consumer(channel, arguments.state_file, arguments.crash)
        while True:
            try:
                return consumer.follow(arguments.until_caught_up)
            except grpc.RpcError as error:
                if error.code() not in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED):
                    raise
                time.sleep(1)


if __name__ == "__main__":
    main()
