from datetime import timedelta

from games.live import scheduler
from games.set_deals import marks

scheduler.add_each("set marks to beat", timedelta(seconds=5), marks.unmarked, marks.work_out)
