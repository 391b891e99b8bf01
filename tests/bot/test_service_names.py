"""Which service a path belongs to."""

import pytest

from advisor.services.names import answering_to, services_at
from advisor.services.places import place_of

UID = "0f8a1c2e-1234-4abc-9def-0123456789ab"
ORDERS, OTHER_ORDERS = "orders-7d9f8c6b5-x2k4p", "orders-6c5d4b8f99-bq7zt"

LAYOUTS = {
    "files": {"main/service.log.gz": "service", "main/loadgen.log.gz": "loadgen"},
    "a lone file": {"main/service.log.gz": "service"},
    "a lone folder": {"orders/logs/gc.log": "orders"},
    "no name": {"gc.log": "gc"},
    "one without a name": {"main/gc.log": "gc", "main/loadgen.log": "loadgen"},
    "workloads": {
        f"pods/{ORDERS}/gc.log": "orders",
        f"pods/{OTHER_ORDERS}/gc.log.0": "orders",
        "pods/pay-api-2-5d8f7c9b6d-00012/gc.log": "pay-api-2",
        "pods/kafka-0/gc.log": "kafka",
        "pods/kafka-11/gc.log": "kafka",
        "pods/migrate-x2k4p/gc.log": "migrate",
        "pods/report-28391040-x2k4p/gc.log": "report",
        "pods/indexed-3-b7k2q/gc.log": "indexed",
        "pods/log-shipper-bcdfghjklm-x2k4p/gc.log": "log-shipper",
    },
    "words that are no suffix": {
        f"{name}.log": name
        for name in (
            "my-oauth2-proxy",
            "api-feedback-store",
            "api-v1",
            "api-v2",
            "h2",
            "db-neo4j",
            "x-jdk25",
            "service-a",
            "service-b",
        )
    },
    "names that were cut": dict.fromkeys(
        (f"a-{'very-long-' * 5}7d9f8c{suffix}/gc.log" for suffix in ("x2k4p", "bq7zt")),
        "a-" + "very-long-" * 4 + "very-long",
    ),
    "other schedulers": {
        **dict.fromkeys(("cart-abc12.log", "cart-uo3ie.log", "cart-qwert.log"), "cart"),
        **{f"pay-{word}.log": f"pay-{word}" for word in ("admin", "store", "log4j")},
        **{f"prod-{host}01.log": f"prod-{host}" for host in ("web", "app", "sql")},
        **{f"api-{word}-x2k4p.log": f"api-{word}" for word in ("log4j", "neo4j", "admin")},
        "shop_web.1.qz7hxkuo3a1b2c3d4e5f6g7h8.log": "shop_web",
        "search-y3uo8ai1zk-aeiou.log": "search",
    },
    "/var/log/pods": {
        f"/var/log/pods/shop_{ORDERS}_{UID}/app/0.log": "orders",
        f"/var/log/pods/shop_{OTHER_ORDERS}_{UID}/app/1.log.20240101-120000.gz": "orders",
        f"/var/log/pods/db_kafka-0_{UID}/broker/0.log": "kafka",
        f"/var/log/pods/db_kafka-1_{UID}/broker/0.log": "kafka",
    },
    "namespaces": {
        f"pods/prod_{ORDERS}_{UID}/app/0.log": "prod/orders",
        f"pods/staging_{OTHER_ORDERS}_{UID}/app/0.log": "staging/orders",
    },
    "two JVMs in a pod": {f"{ORDERS}/app/0.log": "orders/app", f"{ORDERS}/agent/0.log": "orders/agent"},
    "/var/log/containers": {
        f"containers/{ORDERS}_shop_app-{'ab12' * 16}.log": "orders",
        f"containers/kafka-0_shop_kafka-{'cd34' * 16}.log": "kafka",
    },
    "nodes": {
        f"blue/{ORDERS}.log": "orders",
        "green/orders-7d9f8c6b5-zz4kq.log": "orders",
        "blue/kafka-0.log": "kafka",
        "green/kafka-1.log": "kafka",
    },
    "hosts": {
        "node-a/orders.log": "orders",
        "ip-10-0-1-2.ec2.internal/orders.log": "orders",
        "host3/pay.log": "pay",
    },
    "numbered hosts": {"web09/gc.log": "web", "web10/gc.log": "web", "batch01/gc.log": "batch"},
    "Compose": {
        "shop-orders-1.log": "shop-orders",
        "shop-orders-2.log": "shop-orders",
        "shop_pay_1.log": "shop_pay",
    },
    "%p and %t": {
        "orders-gc-12345-2024-01-01_12-00-00.log": "orders",
        "gc-orders-24567.log.1": "orders",
        f"gc-{ORDERS}-2024-01-01_12-00-00.log": "orders",
        "pay.gc.pid12.log.0.current": "pay",
        "gc_pay_%p.log": "pay",
    },
    "repeats": dict.fromkeys(
        (
            "t/run1/cart.log",
            "t/run-2/cart.log",
            "t/3/cart.log",
            "t/cart-run4.log",
            "t/cart/run-5.log",
            "t/cart-6.log",
        ),
        "cart",
    ),
    "a folder each": {
        "t/orders/logs/catalina.out": "orders",
        "t/pay/server.log": "pay",
        "t/cart/gc.log": "cart",
    },
    "one file name": {"t/orders/jetty.log": "orders", "t/pay/jetty.log": "pay"},
    "folders of unknown meaning": {
        "alpha/cart.log": "alpha/cart",
        "beta/cart.log": "beta/cart",
        "alpha/pay.log": "pay",
    },
    "Windows and archives": {r"C:\logs\orders\gc.log": "orders", r"C:\logs\all.zip!pay-0/gc.log": "pay"},
}


def services(paths, patterns=None):
    return services_at([place_of(path, path) for path in paths], patterns or {})


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_layout(layout):
    assert [service.name for service in services(layout)] == list(layout.values())


def test_the_prefix_of_a_line_names_its_service():
    processes = [f"pod/{ORDERS}/app", f"pod/{OTHER_ORDERS}/app", "cart-1", "cart-2"]
    places = [place_of(f"all.log [{process}] (run 1 of 2)", "all.log") for process in processes]
    assert [service.name for service in services_at(places, {})] == ["orders", "orders", "cart", "cart"]


def test_a_pattern_stands_for_whole_parts_of_a_path():
    paths = ["x/alpha/gc.log", "x/bravo/gc.log", "x/alphabet/gc.log"]
    assert [each.name for each in services(paths, {"web": ["alpha", "x/b*"]})] == ["web", "web", "alphabet"]


@pytest.mark.parametrize(
    ("name", "meant"),
    [("orders", {"shop-orders"}), ("shop-orders", {"shop-orders"}), ("shop", set()), ("db", set())],
)
def test_a_service_answers_to_its_name_without_the_project(name, meant):
    assert answering_to(name, services(["shop-orders-1.log", "shop-orders-db-1.log"])) == meant
