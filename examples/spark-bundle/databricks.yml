# Audits the account's triggers every morning. Build triggerscope's wheel into dist/ beside this file first.
bundle:
  name: triggerscope

variables:
  schema:
    description: Where the tables are written
    default: main.triggerscope

resources:
  jobs:
    trigger_audit:
      name: trigger_audit
      tags:
        owner: data-platform
      schedule:
        quartz_cron_expression: "0 17 6 * * ?"
        timezone_id: UTC
      timeout_seconds: 7200
      tasks:
        - task_key: audit
          environment_key: triggerscope
          spark_python_task:
            python_file: audit.py
            parameters: ["${var.schema}"]
      environments:
        - environment_key: triggerscope
          spec:
            environment_version: "4"
            dependencies: [./dist/*.whl]

targets:
  prod:
    default: true
