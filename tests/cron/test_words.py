import pytest

from triggerscope.cron import Schedule


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("* * * * * ?", "every second"),
        ("0/10 * * * * ?", "every 10 seconds"),
        ("0 * * * * ?", "every minute"),
        ("0 0/15 * * * ?", "every 15 minutes"),
        ("0 0,30 * ? * *", "every 30 minutes"),
        ("0 5/15 * * * ?", "every 15 minutes starting at :05"),
        ("0 0/7 * * * ?", "every 7 minutes from :00 to :56 of each hour"),
        ("0 0/45 * * * ?", "every hour at :00 and :45"),
        ("0 10 * * * ?", "every hour at :10"),
        ("0 0 */6 * * ?", "every 6 hours (UTC)"),
        ("0 30 1/4 * * ?", "every 4 hours starting at 01:30 (UTC)"),
        ("0 0 */5 * * ?", "every 5 hours from 00:00 to 20:00 (UTC)"),
        ("0 0/15 9-17 ? * 2-6", "every 15 minutes from 09:00 to 17:45 on weekdays (UTC)"),
        ("0 0 22-2 * * ?", "at 00:00, 01:00, 02:00, 22:00 and 23:00 every day (UTC)"),
        ("37 0 8 * * ?", "at 08:00:37 every day (UTC)"),
        ("0 0 8,20 ? * SAT,SUN", "at 08:00 and 20:00 on weekends (UTC)"),
        ("0 0 8 ? * MON,WED,FRI", "at 08:00 on Mondays, Wednesdays and Fridays (UTC)"),
        ("0 0 8 ? * MONDAY-FRIDAY", "at 08:00 on Mondays (UTC)"),
        ("0 0 8 ? * FRI-MON", "at 08:00, Friday to Monday (UTC)"),
        ("0 0 6 1 1 ? 2402", "never"),
        ("0 0 6 L * ?", "at 06:00 on the last day of the month (UTC)"),
        ("0 0 6 L-2 * ?", "at 06:00 on the 3rd-to-last day of the month (UTC)"),
        ("0 0 6 LW * ?", "at 06:00 on the last weekday of the month (UTC)"),
        ("0 0 6 15W * ?", "at 06:00 on the weekday nearest the 15th of the month (UTC)"),
        ("0 0 6 ? * 6#3", "at 06:00 on the third Friday of the month (UTC)"),
        ("0 0 6 1,15 * ?", "at 06:00 on the 1st and 15th of the month (UTC)"),
        ("0 0 6 1 1/3 ?", "at 06:00 on the 1st of January, April, July and October (UTC)"),
        ("0 0 6 25 12 ? 2030", "at 06:00 on the 25th of December in 2030 (UTC)"),
        ("0 0 6 30 2 ?", "never"),
    ],
)
def test_a_schedule_is_put_in_plain_words(expression, words):
    assert Schedule.quartz(expression, "UTC").in_words == words


@pytest.mark.parametrize(
    ("expression", "zone", "words"),
    [
        ("0 0 8 ? * MON-FRI", "America/Sao_Paulo", "at 08:00 on weekdays (America/Sao_Paulo)"),
        ("0 10 * * * ?", "Europe/Berlin", "every hour at :10"),
        ("0 10 * * * ?", "Asia/Kolkata", "every hour at :10 (Asia/Kolkata)"),
        ("0 0/15 * * * ?", "Asia/Kolkata", "every 15 minutes"),
        ("0 0 8 * * ?", "PDT", "at 08:00 every day (GMT)"),
    ],
)
def test_the_zone_is_named_wherever_it_matters(expression, zone, words):
    assert Schedule.quartz(expression, zone).in_words == words
