from estate import DAY, at, cron, table_update


def costs(estate):
    return dict(estate.rows("select run_id, round(cost_usd, 6) from runs"))


def charged(job, name, *charges):
    job.run(at(), run_id=name)
    for charge in charges:
        job.charge(name, *charge)


def test_usage_is_priced_at_the_effective_dollar_price_of_its_own_time(estate):
    estate.price("SERVERLESS", 2, at(-9), at(1))
    estate.price("SERVERLESS", 3, at(1), at(2))
    estate.price("SERVERLESS", 100, at(-9), currency_code="EUR")
    estate.price("EUROS_ONLY", 100, at(-9), currency_code="EUR")
    job = estate.job()
    charged(job, "just before", (at(1, second=-1), 10, "SERVERLESS"))
    charged(job, "on the edge", (at(1), 10, "SERVERLESS"))
    charged(job, "across it", (at(), 10, "SERVERLESS"), (at(1), 10, "SERVERLESS"))
    charged(job, "partly priced", (at(1), 10, "SERVERLESS"), (at(2), 10, "SERVERLESS"))
    charged(job, "in euros", (at(), 10, "EUROS_ONLY"))
    charged(job, "not billed")
    assert costs(estate) == {
        "just before": 20,
        "on the edge": 30,
        "across it": 50,
        "partly priced": None,
        "in euros": None,
        "not billed": None,
    }


def test_corrections_add_up_and_a_repeated_export_adds_nothing(estate):
    job = estate.job()
    charged(job, "restated", (at(), 10), (at(), -10, "JOBS", "RETRACTION"), (at(), 7, "JOBS", "RESTATEMENT"))
    charged(job, "retracted", (at(), 10), (at(), -10, "JOBS", "RETRACTION"))
    charged(job, "two equal records", (at(), 4), (at(), 4))
    estate.next_export()
    for row in list(estate.tables["usage"]):
        estate.add("usage", row)
    assert costs(estate) == {"restated": 7, "retracted": 0, "two equal records": 8}


def test_a_price_that_an_old_export_calls_current_ends_where_the_next_begins(estate):
    estate.price("JOBS", 2, at(-9))
    estate.next_export()
    estate.price("JOBS", 3, at(-1))
    charged(estate.job(), "run", (at(), 10))
    assert costs(estate) == {"run": 30}


def test_usage_takes_the_price_of_its_own_cloud(estate):
    for cloud, usd in (("AWS", 2), ("AZURE", 3)):
        estate.price("JOBS", usd, at(-9), cloud=cloud)
    charged(estate.job(), "run", (at(), 10))
    estate.tables["usage"][0]["cloud"] = "AZURE"
    assert costs(estate) == {"run": 30}


def test_a_negotiated_discount_comes_off_every_cost(estate):
    estate.settings("[thresholds]\ndatabricks_discount_percent = 15")
    charged(estate.job(), "run", (at(), 10))
    assert costs(estate) == {"run": 8.5}


def test_savings_rank_measured_waste_apart_from_suspected_and_count_no_run_twice(estate):
    failing = estate.job([cron()], "failing")
    failing.run(at(-31), result="FAILED", cost=500)
    failing.run(at(), result="FAILED", cost=500, trigger="ONETIME")
    for day, cost in enumerate((4, 5, None)):
        failing.run(at(day, 6), result="TIMED_OUT", cost=cost)
    doubled = estate.job([cron(), table_update()], "doubled")
    doubled.run(at(0, 6), cost=1)
    doubled.run(at(0, 6, second=9), trigger="TABLE", result="FAILED", cost=20)
    doubled.skip(at(1, 6))
    doubled.run(at(1, 6, second=9), trigger="TABLE", cost=500)
    estate.job([cron()], "unpriced").run(at(0, 6), result="FAILED")
    estate.job([cron()], "deleted").delete(at(1)).run(at(0, 6), result="FAILED", cost=500)
    for created, cost in ((at(-9), 50), (at(-2), 500)):
        estate.job([cron()], "cloned", created).runs(at(0, 6), DAY, 2, cost=cost)
    assert estate.rows("select basis, rank, name, cause, cost_usd, runs, unpriced_runs from savings order by 1, 2") == [
        ("measured", 1, "doubled", "double fires", 20, 1, 0),
        ("measured", 2, "failing", "failed runs", 9, 3, 1),
        ("measured", 3, "unpriced", "failed runs", None, 1, 1),
        ("suspected", 1, "cloned", "older clone", 100, 2, 0),
    ]
