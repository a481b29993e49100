COOKIE_PREFIX = "sevens_"  # of every cookie that says something about the visitor
YEAR = 365 * 24 * 60 * 60
