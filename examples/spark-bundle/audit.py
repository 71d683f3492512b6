"""Writes the tables, prints the audit, and fails the job if a finding is an error."""

import sys

from pyspark.sql import SparkSession

import triggerscope.spark
from triggerscope.report import render

report = triggerscope.spark.build(SparkSession.builder.getOrCreate(), sys.argv[1]).report()
print(render(report, "text"))
if report.fails("error"):
    sys.exit("The audit found errors.")
