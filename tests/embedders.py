"""A small real Model2Vec model, built on the spot. Words of one topic point the same way."""

import numpy as np

TOPICS = [
    "dog puppy hound beagle canine",
    "car vehicle automobile sedan",
    "doctor physician gp clinic",
    "money cash salary payment wages",
    "house home flat apartment",
    "meal dinner supper food",
    "holiday vacation trip travel",
    "bug defect fault glitch",
    "child kid daughter son",
    "music song guitar piano",
    "rain storm weather forecast",
    "book novel reading library",
]


def build_model(folder, dimension=64):
    from model2vec import StaticModel
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    random = np.random.default_rng(7)
    vectors = {"[UNK]": np.zeros(dimension), "[PAD]": np.zeros(dimension)}
    for topic in TOPICS:
        centre = random.normal(size=dimension)
        vectors |= {word: centre + 0.2 * random.normal(size=dimension) for word in topic.split()}
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(vectors)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    StaticModel(np.array(list(vectors.values()), dtype=np.float32), tokenizer, normalize=True).save_pretrained(folder)
    return folder
