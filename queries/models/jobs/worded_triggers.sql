/*
summary = "Trigger versions, said in plain words."
grain = "job, version and position"
view = true
*/
select
    trigger_versions.*,
    schedules.next_due_at,
    concat(
        coalesce(
            detail,
            schedules.in_words,
            concat('on the invalid schedule "', cron_expression, '"'),
            concat('every ', human_duration(interval_seconds)),
            concat('when a file arrives in ', path),
            case
                when size(table_names) = 1 then concat('when ', try_element_at(table_names, 1), ' is updated')
                when size(table_names) > 1 then concat(
                    case when condition = 'ALL_UPDATED' then 'when all of ' else 'when any of ' end,
                    array_join(slice(table_names, 1, 3), ', '),
                    case when size(table_names) > 3 then concat(' and ', size(table_names) - 3, ' more') else '' end,
                    case when condition = 'ALL_UPDATED' then ' are updated' else ' is updated' end
                )
            end,
            case kind
                when 'continuous' then 'continuously'
                when 'on_demand' then 'on demand'
                when 'other' then 'on a kind of trigger that the export does not describe'
                else concat('on a ', replace(kind, '_', ' '), ' trigger whose settings are not recorded')
            end
        ),
        coalesce(concat(', after ', human_duration(wait_seconds), ' of quiet'), ''),
        coalesce(concat(', at least ', human_duration(min_time_seconds), ' apart'), '')
    ) as in_words
from trigger_versions
left join schedules on trigger_versions.schedule_key = schedules.schedule_key
