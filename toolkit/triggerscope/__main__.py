"""The `triggerscope` program."""

import gc


def main() -> None:
    # Importing makes many objects and little garbage, so collecting as often as usual costs a tenth of a short run.
    gc.set_threshold(100_000)
    from triggerscope import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # spares a last collection on the way out


if __name__ == "__main__":
    main()
