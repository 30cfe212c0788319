"""Where the encoder comes from, and what its folders hold."""

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PIECES_FILE = "sentencepiece.bpe.model"
SOURCE_FILES = ("config.json", "model.safetensors", PIECES_FILE)
SIGNATURE_FILE = (
    "signature.txt"  # written once, since hashing the weights at every start would take longer than loading
)
