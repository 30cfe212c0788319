"""Names of measures, for code that must not pay for importing the measures themselves."""

MEANING = "meaning"
DEFAULT_MEASURE = MEANING
