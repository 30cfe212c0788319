"""An engine whose every answer a test dictates."""


class ScriptedEngine:
    def __init__(self, translate):
        self._translate = translate
        self.batches = []

    @classmethod
    def coming_back_as(cls, back_translation):
        """Forward it gives each text a code name, and back it answers as told for the text behind the name."""
        texts = {}

        def translate(text, source, target):
            if source == "ja":
                name = "Text " + "".join(chr(97 + int(digit)) for digit in str(len(texts)))
                texts[name] = text
                return name
            return back_translation(texts[text])

        return cls(translate)

    @property
    def sent(self):
        return [text for batch in self.batches for text in batch]

    def signature(self, source, target):
        return "scripted"

    def translate(self, texts, source, target):
        self.batches.append(list(texts))
        return [self._translate(text, source, target) for text in texts]
