"""These are the headings that people put over a table's source text, and over its text in one language."""

from translation.formats.tables import column_names

SOURCE_HEADINGS = ["source", "原文"]
LANGUAGE_NAMES = {
    "de": ["German", "ドイツ語", "Deutsch"],
    "en": ["English", "英語", "英文", "英訳"],
    "es": ["Spanish", "スペイン語", "Español"],
    "fr": ["French", "フランス語", "Français"],
    "id": ["Indonesian", "インドネシア語"],
    "ja": ["Japanese", "日本語", "和文", "和訳"],
    "ko": ["Korean", "韓国語", "한국어"],
    "ne": ["Nepali", "ネパール語"],
    "pt": ["Portuguese", "ポルトガル語", "Português"],
    "th": ["Thai", "タイ語"],
    "tl": ["Tagalog", "タガログ語", "Filipino"],
    "vi": ["Vietnamese", "ベトナム語", "Tiếng Việt"],
    "zh": ["Chinese", "中国語", "中文"],
}


def headings_of(language: str) -> list[str]:
    """Return the case-folded headings of a language's column, the most exact first."""
    plain = language.partition("-")[0]
    return column_names(list(dict.fromkeys([language, plain, *LANGUAGE_NAMES.get(plain, [])])))
