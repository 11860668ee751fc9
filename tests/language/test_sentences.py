import pytest

from memwell.intake import sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["I moved.", "Did you?", "Wow!!", "ok"],
        ["Dr. Lee met J. K. Rowling on Jan. 5, e.g. at 3.30 p.m. today.", "It runs v1.2.3 from a.example.org."],
        ['She said "no."', "We chose plan B.", "So did I.", "Fine..."],
        ["1. Buy milk.", "It costs 3.", "Go."],
        ["我去成都。", "你呢？"],
        [],
    ],
)
@pytest.mark.parametrize("gap", [" ", " \r\n\n  "])
def test_sentences_are_found_without_the_space_around_them(sentences, gap):
    text = gap + gap.join(sentences) + gap
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_a_line_break_ends_a_sentence():
    assert list(sentence_spans("one\ntwo")) == [(0, 3), (4, 7)]
