"""What runs the catalog: DuckDB on one machine, or Spark where the data is."""
