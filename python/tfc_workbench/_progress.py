"""A progress bar for work that takes more than a second."""

from collections.abc import Iterator
from contextlib import contextmanager

from ._native_types import Progress

DELAY_SECONDS = 1.0


@contextmanager
def progress_bar(is_shown: bool) -> Iterator[Progress]:
    """Yield the function to which the Rust code reports, and remove the bar afterwards."""
    if not is_shown:
        yield None
        return
    # tqdm.auto would warn in every notebook that lacks ipywidgets.
    from tqdm import tqdm

    with tqdm(delay=DELAY_SECONDS, leave=False, miniters=0) as bar:

        def report(label: str, done: int, total: int) -> None:
            bar.set_description_str(label, refresh=False)
            bar.total = total or None
            bar.bar_format = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}]" if total else "{desc} [{elapsed}]"
            bar.update(done - bar.n)

        yield report
