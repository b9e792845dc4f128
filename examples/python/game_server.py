#!/usr/bin/python3
"""A game server's shop: it checks a player's access, then sells a sword for gems."""

import argparse

import grpc
from connect import TIMEOUT_SECONDS, connect, reason_of
from entitled.v1.common_pb2 import Amount
from entitled.v1.ledger_service_pb2 import SpendRequest
from entitled.v1.ledger_service_pb2_grpc import LedgerServiceStub
from entitled.v1.query_service_pb2 import Access, CheckEntitlementRequest
from entitled.v1.query_service_pb2_grpc import QueryServiceStub


def welcome(channel: grpc.Channel, player: str) -> None:
    request = CheckEntitlementRequest(account_id=player, entitlement="no_ads")
    access = QueryServiceStub(channel).CheckEntitlement(request, timeout=TIMEOUT_SECONDS)
    # A player in GRACE keeps access while the store retries their payment.
    print("Ads are off." if access.state in (Access.ACTIVE, Access.GRACE) else "Ads are on.")


def sell_sword(channel: grpc.Channel, player: str, order_id: str) -> None:
    # The game's own id for the order. Whoever sends it again, even after a restart, gets the first answer.
    price = Amount(currency="gem", amount=40)
    request = SpendRequest(request_id=order_id, account_id=player, amounts=[price], reason="sword")
    try:
        spent = LedgerServiceStub(channel).Spend(request, timeout=TIMEOUT_SECONDS)
    except grpc.RpcError as error:
        if reason_of(error) != "INSUFFICIENT_FUNDS":
            # After a timeout the gems may or may not be gone. Keep the order open, and send it again later.
            raise
        print("Not enough gems.")
    else:
        print("Sold a sword. Gems left:", next(each.available for each in spent.balances if each.currency == "gem"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("account")
    parser.add_argument("order_id")
    arguments = parser.parse_args()
    with connect() as channel:
        welcome(channel, arguments.account)
        sell_sword(channel, arguments.account, arguments.order_id)


if __name__ == "__main__":
    main()
