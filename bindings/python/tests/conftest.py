"""The tests run against the installed wheel, from outside the checkout."""

import functools
import os

import pytest

import teeko


@pytest.fixture(scope="session", autouse=True)
def data_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("databases")
    os.environ["TEEKO_DATA_DIR"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def opened(data_dir):
    return functools.cache(teeko.open)


@pytest.fixture(scope="session")
def db(opened):
    return opened()
