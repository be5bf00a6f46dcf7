"""A plain Python function as the application."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from goldsmith.errors import InputError, OutsideError

Application = Callable[..., Any]


def ask(
    application: Application, requests: list[dict[str, Any]], concurrency: int
) -> list[dict[str, Any]]:
    """An exception fails its row alone, as with `goldsmith run`."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    parameters = inspect.signature(application).parameters
    if "contexts" in requests[0] and "contexts" not in parameters:
        raise InputError("with fixtures, the function needs a parameter called `contexts`")
    errors: list[Exception] = []

    def result_of(request: dict[str, Any], reply: Any) -> dict[str, Any]:
        if isinstance(reply, Exception):
            errors.append(reply)
            reply = {"error": f"{type(reply).__name__}: {reply}"}
        if not isinstance(reply, str | Mapping):
            raise InputError(
                f"the function returned {type(reply).__name__}. Return the answer, or a dict with any of 'retrieved', 'context' and 'answer'."
            )
        parts = {"answer": reply} if isinstance(reply, str) else reply
        return {**parts, **{key: request[key] for key in ("id", "fixture") if key in request}}

    def begin(request: dict[str, Any]) -> Any:
        more = {key: request.get(key, []) for key in ("history",) if key in parameters}
        if "contexts" in request:
            more["contexts"] = request["contexts"]
        try:
            return application(request["question"], **more)
        except Exception as error:
            return error

    async def finish(replies: list[Any]) -> list[Any]:
        turns = asyncio.Semaphore(concurrency)

        async def one(reply: Any) -> Any:
            async with turns:
                return await reply if inspect.isawaitable(reply) else reply

        return await asyncio.gather(*map(one, replies), return_exceptions=True)

    with ThreadPoolExecutor(concurrency) as pool:
        replies = list((pool.map if concurrency > 1 else map)(begin, requests))
        if any(map(inspect.isawaitable, replies)):
            # On another thread, since a notebook's own already has a loop.
            replies = pool.submit(asyncio.run, finish(replies)).result()
    results = list(map(result_of, requests, replies))
    if len(errors) == len(requests):
        raise OutsideError(f"the application failed on every row: {errors[0]!r}") from errors[0]
    return results
