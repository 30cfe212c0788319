import pytest


@pytest.fixture(scope="session")
def toy():
    torch = pytest.importorskip("torch", reason="training needs the train extra")
    from tests.translation.training import toy

    # Threads only get in each other's way on matrices this small.
    torch.set_num_threads(1)
    return toy


@pytest.fixture(scope="session")
def encoder_folder(toy, tmp_path_factory):
    return toy.write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def table(toy, tmp_path_factory):
    return toy.write_table(tmp_path_factory.mktemp("text") / "animals.tsv", toy.PAIRS)


@pytest.fixture(scope="session")
def trained(toy, table, encoder_folder, tmp_path_factory):
    """The folder of a really trained ja-en engine."""
    from translation.training.run import Job, train

    output = tmp_path_factory.mktemp("engine")
    train(Job(toy.recipe(table), "ja", "en", output, encoder_folder), lambda line: None)
    return output
