"""This package trains a CTranslate2 engine from parallel text. Nothing else in the product imports torch."""
