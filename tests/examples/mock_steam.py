"""ISteamMicroTxn/GetReport on loopback, as the Steamworks Web API reference describes version 5."""

import json
import threading
import urllib.parse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

KEY = "0123456789ABCDEF0123456789ABCDEF"
TAKEN_BACK = {"Refunded", "PartialRefund", "Chargedback", "RefundedSuspectedFraud", "RefundedFriendlyFraud"}


def failure(code: int, description: str) -> str:
    return json.dumps({"response": {"result": "Failure", "error": {"errorcode": code, "errordesc": description}}})


class MockSteam:
    def __init__(self, app_id: int) -> None:
        self.app_id = app_id
        self.orders: list[dict[str, Any]] = []
        self.sandbox_orders: list[dict[str, Any]] = []
        # Steam may send fewer than maxresults although there are more.
        self.longest_page = 50_000
        # The answers to the next requests, as a status and a body. None is the true answer.
        self.script: list[tuple[int, str] | None] = []
        self.paths: list[str] = []
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                mock.paths.append(self.path)
                scripted = mock.script.pop(0) if mock.script else None
                status, body = scripted or mock.answer(self.path, self.headers["x-webapi-key"])
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *_: Any) -> None:
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()

    def answer(self, path: str, header_key: str | None) -> tuple[int, str]:
        url = urllib.parse.urlsplit(path)
        query = dict(urllib.parse.parse_qsl(url.query))
        lists = {
            "/ISteamMicroTxn/GetReport/v5/": self.orders,
            "/ISteamMicroTxnSandbox/GetReport/v5/": self.sandbox_orders,
        }
        if url.path not in lists:
            return 404, "Not Found"
        if query.get("key", header_key) != KEY:
            return 403, "Forbidden"
        size = int(query.get("maxresults", 1000))
        if query.get("appid") != str(self.app_id) or len(query.get("time", "")) != 20 or size > 50_000:
            return 200, failure(3, "Invalid parameter")
        report_type = query.get("type", "GAMESALES")
        # Times in this one form sort as text.
        changed = [order for order in lists[url.path] if order["time"] >= query["time"] and shows(report_type, order)]
        page = sorted(changed, key=lambda order: str(order["time"]))[: min(size, self.longest_page)]
        params = {"count": len(page), "orders": page} if page else {"count": 0}
        return 200, json.dumps({"response": {"result": "OK", "params": params}})


def shows(report_type: str, order: dict[str, Any]) -> bool:
    from_store: bool = order["orderid"] == "0"
    shown: dict[str, bool] = {
        "SETTLEMENT": True,
        "GAMESALES": not from_store,
        "STEAMSTORESALES": from_store,
        "CHARGEBACK": order["status"] in TAKEN_BACK,
        "SUBSCRIPTION": "agreementid" in order,
    }
    return shown[report_type]
