import numpy as np
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

import memwell

pytest.importorskip("onnxruntime", reason="needs the rerank extra")
onnx = pytest.importorskip("onnx", reason="needs onnx, to build a model")

WORTH = {"[UNK]": 0, "splendid": 10, "nice": 1, "dreadful": -10}


@pytest.fixture
def folder(tmp_path):
    """A real ONNX model, which adds up the worth of the words in the pair's second text."""
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORTH)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    model = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["" : 13]>
        score (int64[B, T] input_ids, int64[B, T] token_type_ids) => (float[B, 1] logits) {
            each = Gather(worth, input_ids)
            second = Cast<to = 1>(token_type_ids)
            counted = Mul(each, second)
            logits = ReduceSum(counted)
        }""")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.float32(list(WORTH.values())), "worth"))
    (tmp_path / "onnx").mkdir()
    onnx.save(model, tmp_path / "onnx" / "model.onnx")
    return tmp_path


async def test_a_cross_encoder_reorders_the_hits_and_shows_in_their_explanations(open_memory, folder):
    notes = ["A pan and a splendid old kettle", "kettle", "dreadful kettle"]
    await open_memory().remember_many(notes)
    assert (await open_memory().search("kettle"))[0].moment.text != notes[0]
    hits = await open_memory(reranker=memwell.CrossEncoder(folder)).search("kettle")
    assert [hit.moment.text for hit in hits] == notes
    assert hits[0].explain()["reranker"] > 0
    assert sum(hits[0].explain().values()) == pytest.approx(hits[0].score)


def test_a_long_pair_is_cut_to_max_tokens(folder):
    assert memwell.CrossEncoder(folder, max_tokens=10, inertia=0)("splendid", ["splendid " * 500, ""]) == [90, 0]


def test_a_slight_preference_does_not_overturn_the_given_order(folder):
    first, slight, strong = memwell.CrossEncoder(folder)("kettle", ["kettle", "nice kettle", "splendid kettle"])
    assert strong > first > slight


async def test_a_model_reads_who_spoke(open_memory, folder):
    memory = open_memory(reranker=memwell.CrossEncoder(folder))
    await memory.remember("kettle one", speaker="splendid")
    await memory.remember("kettle six", speaker="Ben")
    assert (await memory.search("kettle"))[0].moment.speaker == "splendid"


@pytest.mark.parametrize("missing", ["tokenizer.json", "onnx/model.onnx"])
def test_a_missing_file_is_named_at_once(folder, missing):
    (folder / missing).unlink()
    with pytest.raises(memwell.AdapterError, match=missing):
        memwell.CrossEncoder(folder)


@pytest.mark.parametrize("model", ["nobody/no-such-model", "/no/such/folder"])
def test_nothing_is_downloaded_unless_asked(model):
    with pytest.raises(memwell.AdapterError, match="download=True"):
        memwell.CrossEncoder(model)


async def test_a_damaged_model_says_so_and_leaves_search_working(open_memory, folder):
    (folder / "onnx" / "model.onnx").write_bytes(b"not a model")
    reranker = memwell.CrossEncoder(folder)
    with pytest.raises(memwell.AdapterError, match="could not be loaded"):
        reranker("kettle", ["kettle"])
    memory = open_memory(reranker=reranker)
    await memory.remember_many(["kettle one", "kettle six"])
    assert len(await memory.search("kettle")) == 2
