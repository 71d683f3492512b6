"""Every metric and rule, one Databricks SQL file each."""
