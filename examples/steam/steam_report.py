"""Reads Steam's ISteamMicroTxn/GetReport: the orders that have changed since a time, each as it stands now."""

import http.client
import json
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

Order = dict[str, Any]

PAGE_SIZE = 1000
LARGEST_PAGE_SIZE = 50_000  # Steam's limit.
TIMEOUT_SECONDS = 60
# Steam's error codes for "operation failed" and "internal error". The others say that the request is wrong.
PASSING_ERROR_CODES = {"2", "4"}


class SteamError(Exception):
    """Asking again will not help."""


class SteamUnavailable(SteamError):
    """Ask again later."""


def parse_time(text: str) -> datetime:
    """From RFC 3339 or a date. It is in UTC unless it says otherwise."""
    time = datetime.fromisoformat(text)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def format_time(time: datetime) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ")


def last_change(page: list[Order]) -> datetime:
    return parse_time(page[-1]["time"])


@dataclass(frozen=True)
class Report:
    api_url: str
    app_id: int
    sandbox: bool
    key: str = field(repr=False)

    def pages(self, since: datetime) -> Iterator[list[Order]]:
        """Oldest first. An order can come twice, since a page starts at the last time in the page before it."""
        # Steam may send a short page although there is more, so only an empty one is the end.
        while orders := self.fetch(since, PAGE_SIZE):
            if last_change(orders) <= since and len(orders) >= PAGE_SIZE:
                # Time is the only cursor, so all the orders of one second have to fit into one page.
                orders = self.fetch(since, LARGEST_PAGE_SIZE) or orders
                if last_change(orders) <= since and len(orders) >= LARGEST_PAGE_SIZE:
                    raise SteamError(f"more orders changed at {format_time(since)} than a report can hold")
            yield orders
            since = max(last_change(orders), since + timedelta(seconds=1))

    def fetch(self, since: datetime, page_size: int) -> list[Order]:
        interface = "ISteamMicroTxnSandbox" if self.sandbox else "ISteamMicroTxn"
        # SETTLEMENT is the one type of report that has sales, refunds and chargebacks together.
        query = {"appid": self.app_id, "type": "SETTLEMENT", "time": format_time(since), "maxresults": page_size}
        request = urllib.request.Request(f"{self.api_url}/{interface}/GetReport/v5/?{urllib.parse.urlencode(query)}")
        # URLs end up in logs, so the key goes in a header, and in one that does not follow a redirect.
        request.add_unredirected_header("x-webapi-key", self.key)
        try:
            with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as reply:
                response = json.load(reply)["response"]
            if response["result"] == "OK":
                return sorted(response["params"].get("orders", []), key=lambda order: parse_time(order["time"]))
            code, description = str(response["error"]["errorcode"]), response["error"]["errordesc"]
        except urllib.error.HTTPError as error:
            if error.code == 429 or error.code >= 500:
                raise SteamUnavailable(f"Steam answered {error.code}") from None
            raise SteamError(
                f"Steam answered {error.code}; check the app id, and that the key has the Microtransactions permission"
            ) from None
        except (OSError, http.client.HTTPException, ValueError, KeyError, TypeError) as error:
            raise SteamUnavailable(f"no usable answer from Steam: {error!r}") from None
        problem = f"Steam's error {code!r}: {description!r}"
        raise SteamUnavailable(problem) if code in PASSING_ERROR_CODES else SteamError(problem)
