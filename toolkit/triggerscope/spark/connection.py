"""Finds a Spark session for the command line, and explains Spark's errors."""

import importlib.util
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from triggerscope.errors import InputError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_LOCAL = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
}


@contextmanager
def session(remote: str | None) -> Iterator["SparkSession"]:
    """Through Spark Connect; else the session of the job or of spark-submit; else a local one."""
    if not importlib.util.find_spec("pyspark"):
        raise InputError("PySpark is not installed: pip install 'triggerscope[spark]'")
    from pyspark.sql import SparkSession

    if remote and not remote.startswith("sc://"):
        raise InputError("--remote must be a Spark Connect address, such as sc://localhost:15002")
    is_provided = {"SPARK_REMOTE", "PYSPARK_GATEWAY_PORT", "DATABRICKS_RUNTIME_VERSION"} & os.environ.keys()
    with explaining_faults():
        if remote:
            spark = SparkSession.builder.remote(remote).create()
        elif (active := SparkSession.getActiveSession()) or is_provided:
            yield active or SparkSession.builder.getOrCreate()
            return
        else:
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
            spark = SparkSession.builder.config(map=dict(_LOCAL)).getOrCreate()
        try:
            yield spark
        finally:
            spark.stop()


@contextmanager
def explaining_faults() -> Iterator[None]:
    from py4j.protocol import Py4JJavaError  # type: ignore[import-untyped]
    from pyspark.errors import PySparkException

    try:
        yield
    except PySparkException as error:
        raise InputError(f"Spark: {first_line(error)}") from error
    except Py4JJavaError as error:
        raise InputError(f"Spark: {first_line(error.java_exception)}") from error


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]
