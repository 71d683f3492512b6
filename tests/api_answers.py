"""Objects as the Jobs API writes and takes them."""

from datetime import timedelta

from estate import at


def millis(instant):
    return int(instant.timestamp() * 1000)


def schedule(expression="0 0 6 * * ?", timezone="UTC", **beside):
    return {"schedule": {"quartz_cron_expression": expression, "timezone_id": timezone}, **beside}


def arrival(url="s3://landing/orders/", **beside):
    return {"file_arrival": {"url": url}, **beside}


def tables(*names, **settings):
    return {"table_update": {"table_names": list(names or ["main.sales.orders"]), **settings}}


def notebook(path="/pipelines/orders", **parameters):
    return [{"task_key": "main", "notebook_task": {"notebook_path": path, "base_parameters": parameters}}]


def job(job_id=42, *triggers, **settings):
    listed = {"triggers": list(triggers)} if triggers else {}
    settings = {"name": f"job_{job_id}", **listed, **settings}
    return {"job_id": int(job_id), "created_time": millis(at(-30)), "settings": settings}


def run(start, job_id=42, cron="0 0 6 * * ?", result="SUCCESS", seconds=60, **fields):
    return {
        "job_id": int(job_id),
        "run_id": millis(start) * 100 + int(job_id) % 100,
        "start_time": millis(start),
        "end_time": millis(start + timedelta(seconds=seconds)),
        "state": {"life_cycle_state": "TERMINATED", "result_state": result},
        "trigger": "PERIODIC",
        **(schedule(cron) if cron else {}),
        **fields,
    }


def newest_first(runs):
    return sorted(runs, key=lambda each: -each["start_time"])
