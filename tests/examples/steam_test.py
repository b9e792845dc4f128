#!/usr/bin/python3 -B
"""Runs examples/steam/steam_adapter.py between a mock of Steam and the real service."""

import importlib
import itertools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import grpc
from mock_steam import KEY, MockSteam, failure

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("ENTITLED_PROGRAMS", ROOT / "build/bin"))
CATALOG = json.loads((ROOT / "examples/steam/catalog.json").read_text())
DAY = 24 * 3600
numbers = itertools.count(1001)


def line(item_id: int = 100, quantity: int = 1, status: str = "Succeeded") -> dict[str, Any]:
    return {"itemid": item_id, "qty": quantity, "amount": 99 * quantity, "vat": 9 * quantity, "itemstatus": status}


class SteamTest(unittest.TestCase):
    folder: Path
    address: str
    channel: grpc.Channel
    began: datetime

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.folder.chmod(0o755)  # Under root, PostgreSQL runs as another user.
        outputs = [f"--python_out={cls.folder}", f"--grpc_out={cls.folder}"]
        plugin = "--plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin"
        protos = ROOT.glob("protos/entitled/v1/*.proto")
        subprocess.run(["protoc", f"-I{ROOT}/protos", plugin, *outputs, *protos], check=True)
        sys.path.append(str(cls.folder))
        command = [str(PROGRAMS / "entitled"), "--listen", "127.0.0.1:0", "--data-dir", str(cls.folder / "data")]
        server = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(server.terminate)
        assert server.stdout
        cls.address = server.stdout.readline().split()[-1]
        cls.channel = cls.enterClassContext(grpc.insecure_channel(cls.address, [("grpc.enable_http_proxy", 0)]))
        cls.began = datetime.now(UTC)
        (cls.folder / "key").write_text(KEY + "\n")

    def setUp(self) -> None:
        self.call("Admin", "ApplyCatalog", catalog=CATALOG)
        self.steam = MockSteam(app_id=next(numbers))
        self.addCleanup(self.steam.stop)
        self.player = str(76561197960265728 + next(numbers))
        self.position = self.folder / f"position-{self.player}"

    def call(self, service: str, method: str, **fields: Any) -> Any:
        module = f"entitled.v1.{service.lower()}_service_pb2"
        request = getattr(importlib.import_module(module), f"{method}Request")()
        importlib.import_module("google.protobuf.json_format").ParseDict(fields, request)
        stub = getattr(importlib.import_module(f"{module}_grpc"), f"{service}ServiceStub")(self.channel)
        return getattr(stub, method)(request, timeout=30)

    def gems(self, environment: str = "PRODUCTION") -> int:
        [balance] = self.call("Query", "GetBalances", account_id=self.player, environment=environment).balances
        return int(balance.available - balance.debt)

    def has(self, entitlement: str) -> bool:
        access = self.call("Query", "CheckEntitlement", account_id=self.player, entitlement=entitlement)
        return bool(access.state == importlib.import_module("entitled.v1.query_service_pb2").Access.ACTIVE)

    def transactions(self, purchase_id: str) -> Any:
        purchase = {"store": "OTHER_STORE", "store_name": "steam", "purchase_id": purchase_id}
        return self.call("Support", "GetPurchase", **purchase).purchase.transactions

    def time(self, seconds: int) -> str:
        """This long after the ledger began."""
        return (self.began + timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")

    def sell(self, *items: dict[str, Any], at: int = 0, **fields: Any) -> dict[str, Any]:
        order = {
            "orderid": str(next(numbers)),
            "transid": str(1234567890123450000 + next(numbers)),
            "steamid": self.player,
            "status": "Succeeded",
            "currency": "USD",
            "time": self.time(at),
            "country": "US",
            "usstate": "WA",
            "timecreated": self.time(at),
            "items": list(items or [line()]),
            **fields,
        }
        self.steam.orders.append(order)
        return order

    def change(self, order: dict[str, Any], at: int, status: str, *item_statuses: str) -> None:
        order.update(status=status, time=self.time(at))
        for item, item_status in zip(order["items"], item_statuses or itertools.repeat(status)):
            item["itemstatus"] = item_status

    def follow(self, *flags: str, exit_code: int = 0) -> str:
        """Runs the adapter to the end of the report, and returns its log."""
        command = [str(ROOT / "examples/steam/steam_adapter.py"), str(self.position), "--once"]
        command += ["--api-url", self.steam.url, "--app-id", str(self.steam.app_id)]
        command += ["--key-file", str(self.folder / "key"), *flags]
        environment = {
            "ENTITLED_SERVER": self.address,
            "PYTHONPATH": f"{self.folder}:{ROOT}/examples/python",
            "PYTHONPYCACHEPREFIX": str(self.folder / "cache"),
        }
        run = subprocess.run(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(run.returncode, exit_code, run.stdout)
        self.assertNotIn(KEY, run.stdout + "".join(self.steam.paths))
        return run.stdout

    def test_only_paid_orders_are_granted_and_each_line_costs_its_amount_and_tax(self) -> None:
        order = self.sell(line(100, 3), line(102))
        yen = self.sell(line() | {"amount": 15000, "vat": 1500}, currency="JPY", country="JP")
        unpaid = [self.sell(line(status=status), status=status) for status in ("Init", "Approved", "Failed")]
        self.follow()
        self.assertEqual((self.gems(), self.has("no_ads")), (400, True))
        prices = {each.item_id: each.price_micros for each in self.transactions(order["orderid"])}
        self.assertEqual(prices, {"100": 3_240_000, "102": 1_080_000})
        self.assertEqual(self.transactions(yen["orderid"])[0].price_micros, 165_000_000)
        self.change(unpaid[1], 5, "Succeeded")
        self.follow()
        self.assertEqual(self.gems(), 500)

    def test_every_kind_of_refund_takes_back_even_if_the_sale_was_never_seen(self) -> None:
        statuses = ["Refunded", "RefundedSuspectedFraud", "RefundedFriendlyFraud", "Chargedback"]
        seen = [self.sell() for _ in statuses]
        self.follow()
        self.assertEqual(self.gems(), 400)
        for order, status in zip(seen, statuses):
            self.change(order, 10, status)
            self.change(self.sell(), 10, status)
        self.follow()
        self.assertEqual(self.gems(), 0)
        self.assertEqual([self.transactions(order["orderid"])[0].charged_back for order in seen], [0, 0, 0, 1])

    def test_a_partial_refund_takes_its_lines_and_stands_after_a_dispute_is_won(self) -> None:
        order = self.sell(line(100, 2), line(100), line(101))
        steps = [
            (1800, "Succeeded", "Succeeded", "Succeeded", "Succeeded"),
            (1700, "PartialRefund", "Succeeded", "Refunded", "Succeeded"),
            (1500, "PartialRefund", "Refunded", "Refunded", "Succeeded"),
            (0, "Chargedback", "Chargedback", "Chargedback", "Chargedback"),
            (1500, "PartialRefund", "Refunded", "Refunded", "Succeeded"),
            (0, "Chargedback", "Refunded", "Refunded", "Chargedback"),
        ]
        for minute, (gems, *statuses) in enumerate(steps):
            self.change(order, 60 * minute, *statuses)
            self.follow()
            self.assertEqual(self.gems(), gems, statuses)

    def test_a_won_dispute_is_noticed_although_the_position_was_lost(self) -> None:
        order = self.sell(line(), line(102))
        self.change(order, 10, "Chargedback")
        self.follow()
        self.assertEqual((self.gems(), self.has("no_ads")), (0, False))
        self.position.unlink()
        self.change(order, 20, "Succeeded")
        self.follow()
        self.assertEqual((self.gems(), self.has("no_ads")), (100, True))

    def test_short_pages_are_followed_and_reading_again_adds_nothing(self) -> None:
        self.steam.longest_page = 3
        for second in range(20):
            self.sell(at=second // 2 * 1000)
        self.assertIn("20 applied", self.follow())
        self.assertIn("0 applied, 0 parked, 4 known", self.follow())
        self.position.unlink()
        self.assertIn(" 0 applied", self.follow())
        self.assertEqual(self.gems(), 2000)

    def test_more_than_a_page_of_orders_in_one_second_loses_none(self) -> None:
        for _ in range(1000):
            self.sell(at=5, status="Failed")
        self.sell(at=5)
        self.sell(at=6)
        self.follow()
        self.assertEqual(self.gems(), 200)

    def test_an_order_that_shows_up_late_is_not_missed(self) -> None:
        self.sell(at=900)
        self.follow()
        self.sell(at=800)
        self.follow()
        self.assertEqual(self.gems(), 200)

    def test_failures_are_waited_out(self) -> None:
        self.sell()
        for answer in (429, "Too Many Requests"), (200, '{"respo'), (200, failure(4, "Internal error")):
            self.steam.script = [answer]
            self.assertIn("will try again", self.follow())
        self.assertEqual(self.gems(), 100)

    def test_a_run_that_fails_goes_on_from_its_last_whole_page(self) -> None:
        self.steam.longest_page = 2
        for hour in range(4):
            self.sell(at=hour * 3600)
        self.steam.script = [None, (403, "Forbidden")]
        self.assertIn("Microtransactions permission", self.follow(exit_code=1))
        self.assertEqual((self.gems(), json.loads(self.position.read_text())["time"]), (200, self.time(3600)))
        self.follow()
        self.assertEqual(self.gems(), 400)

    def test_an_unusable_order_is_kept_and_spares_the_rest(self) -> None:
        self.sell(status="NotInventedYet")
        self.sell(status="PartialRefund")
        self.sell(line(quantity=0))
        self.sell()
        self.assertEqual(self.follow(exit_code=1).count("is kept as the notice unusable/"), 3)
        self.assertEqual(self.gems(), 100)

    def test_the_sandbox_is_apart_and_has_a_position_of_its_own(self) -> None:
        self.steam.sandbox_orders.append(self.sell() | {"items": [line(100, 2)]})
        self.follow()
        self.assertIn("give each its own file", self.follow("--sandbox", exit_code=1))
        self.position.unlink()
        self.follow("--sandbox")
        self.assertEqual((self.gems(), self.gems("SANDBOX")), (100, 200))

    def test_store_sales_without_an_order_id_are_apart_and_a_subscription_renews(self) -> None:
        def payment(at: int, next_in_days: int) -> None:
            date = self.time(next_in_days * DAY)[:10].replace("-", "")
            agreement = {"agreementid": self.player, "agreementstatus": "active", "nextpayment": date}
            self.sell(line(200), at=at, orderid="0", **agreement)

        self.sell(orderid="0")
        self.sell(orderid="0")
        payment(-31 * DAY, -2)
        flags = ["--since", self.time(-40 * DAY), "--never-delivered"]
        self.follow(*flags)
        self.assertEqual((self.gems(), self.has("vip")), (230, False))
        payment(-1, 29)
        self.follow(*flags)
        self.assertEqual((self.gems(), self.has("vip")), (260, True))
        self.assertEqual(len(self.transactions(f"agreement-{self.player}")), 2)

    def test_orders_from_before_the_ledger_are_not_granted_again(self) -> None:
        self.sell(at=-DAY)
        self.change(self.sell(line(), line(101), at=-DAY), 10, "PartialRefund", "Refunded", "Succeeded")
        self.assertIn("--never-delivered", self.follow("--since", "2020-01-01", exit_code=1))
        self.follow()
        self.assertEqual(self.gems(), 0)
        self.position.unlink()
        self.follow("--since", "2020-01-01", "--never-delivered")
        self.assertEqual(self.gems(), 1600)

    def test_with_a_cutover_old_orders_give_access_and_only_a_later_refund_takes_back(self) -> None:
        self.call("Admin", "ApplyCatalog", catalog=CATALOG | {"cutover_time": self.time(-DAY)})
        self.sell(line(), line(102), at=-9 * DAY)
        self.change(self.sell(line(101), at=-9 * DAY), -8 * DAY, "Refunded")
        self.change(self.sell(at=-9 * DAY), 10, "Refunded")
        self.sell(line(100, 5), at=-3600)
        self.follow("--since", "2020-01-01")
        self.assertEqual((self.gems(), self.has("no_ads")), (400, True))

    def test_a_malformed_key_is_refused_without_being_shown(self) -> None:
        (self.folder / "bad-key").write_text(f"{KEY}\nmore")
        self.assertIn("nothing else", self.follow("--key-file", str(self.folder / "bad-key"), exit_code=1))


if __name__ == "__main__":
    unittest.main()
