"""Train a CTranslate2 engine from parallel text. The only package that imports torch."""
