-- Queries of the kinds that job and cost dashboards hold. Each must give the same rows as on Spark.

WITH current_jobs AS (
  SELECT workspace_id, job_id, name, triggers,
    ROW_NUMBER() OVER (PARTITION BY workspace_id, job_id ORDER BY change_time DESC) AS rn
  FROM system.lakeflow.jobs
)
SELECT workspace_id, job_id, name, trigger FROM current_jobs LATERAL VIEW EXPLODE(triggers) AS trigger WHERE rn = 1;

SELECT w.workspace_name, u.usage_metadata["job_id"] AS job, COUNT(DISTINCT u.usage_metadata.job_run_id) AS runs,
  SUM(u.usage_quantity * p.pricing.default) AS cost, MAX(u.identity_metadata.run_as) AS run_as,
  SUM(CASE WHEN u.usage_date > DATE_ADD(:day, -7) THEN u.usage_quantity * p.pricing.default ELSE 0 END) AS last_week
FROM system.billing.usage u
INNER JOIN system.billing.list_prices p
  ON u.cloud = p.cloud AND u.sku_name = p.sku_name AND u.usage_start_time >= p.price_start_time
  AND (u.usage_end_time <= p.price_end_time OR p.price_end_time IS NULL)
LEFT JOIN system.access.workspaces_latest w USING (workspace_id)
WHERE u.billing_origin_product = "JOBS" AND IF(:workspace = '<ALL>', TRUE, u.workspace_id = :workspace)
GROUP BY ALL;

WITH durations AS (
  SELECT workspace_id, job_id, run_id, CAST(SUM(period_end_time - period_start_time) AS LONG) AS seconds,
    MAX(STRUCT(period_end_time, result_state)).result_state AS result
  FROM IDENTIFIER(:catalog || '.lakeflow.job_run_timeline')
  WHERE period_start_time > TO_DATE(:day) - MAKE_INTERVAL(0, 0, 0, :days)
  GROUP BY ALL
)
SELECT job_id, COUNT(*) AS runs, MEAN(seconds) AS mean, PERCENTILE(seconds, ARRAY(0.5, 0.95)) AS spread,
  ROUND(100.0 * COUNT_IF(result IN ('FAILED', 'ERROR')) / COUNT(*), 1) AS failed_percent
FROM durations GROUP BY 1 HAVING runs > 5;

SELECT * FROM (
  SELECT DATE_TRUNC(:grain, period_end_time) AS period, result_state FROM system.lakeflow.job_run_timeline
) PIVOT (COUNT(*) FOR result_state IN ('SUCCEEDED' AS succeeded, 'FAILED' AS failed, 'SKIPPED' AS skipped));

SELECT usage_date, dbus, AVG(dbus) OVER (ORDER BY usage_date ROWS 6 PRECEDING) AS weekly_mean,
  TRY_DIVIDE(dbus - LAG(dbus) OVER (ORDER BY usage_date), LAG(dbus) OVER (ORDER BY usage_date)) AS growth
FROM (SELECT usage_date, SUM(usage_quantity) AS dbus FROM system.billing.usage GROUP BY usage_date);

SELECT tag, value, DATE_FORMAT(change_time, 'yyyy-MM') AS month, SORT_ARRAY(COLLECT_SET(trigger_type)) AS kinds
FROM system.lakeflow.jobs LATERAL VIEW OUTER EXPLODE(tags) t AS tag, value
GROUP BY ALL;

SELECT r.job_id, MAX(UNIX_TIMESTAMP(t.period_start_time) - UNIX_TIMESTAMP(r.period_start_time)) AS wait,
  CONCAT('<a href="', MAX(w.workspace_url), '/jobs/', r.job_id, '">open</a>') AS link
FROM system.lakeflow.job_run_timeline r
JOIN system.lakeflow.job_task_run_timeline t ON t.job_run_id = r.run_id AND t.workspace_id = r.workspace_id
JOIN system.access.workspaces_latest w ON w.workspace_id = r.workspace_id
GROUP BY r.job_id;

SELECT entity_metadata.job_info.job_id, SPLIT(target_table_full_name, '[.]')[0] AS catalog,
  DATEDIFF(:day, MAX(event_date)) AS days_since, COUNT(DISTINCT source_table_full_name) AS inputs
FROM system.access.table_lineage WHERE target_table_full_name IS NOT NULL GROUP BY ALL;
