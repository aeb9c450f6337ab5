"""A FastAPI service that answers each request with what it understood of it."""

from typing import Annotated

from fastapi import Body, Cookie, Depends, FastAPI, Form, Header, HTTPException, Query, Response, UploadFile
from fastapi.security import APIKeyHeader
from pydantic import BaseModel, Field


def check_key(key: Annotated[str, Depends(APIKeyHeader(name="X-Key"))]) -> None:
    if key != "sesame-123":
        raise HTTPException(401)


app = FastAPI(dependencies=[Depends(check_key)], generate_unique_id_function=lambda route: route.name)


class Part(BaseModel):
    name: str
    parts: list["Part"] = []


class Change(BaseModel):
    id: int | None = None
    note: str | None = "none"
    price: float = Field(1, gt=0)
    part: Part | None = None


@app.get("/things/{id}")
def find(id: str, tag: Annotated[list[str] | None, Query()] = None, limit: int | None = None,
         x_trace: Annotated[str | None, Header()] = None, theme: Annotated[str | None, Cookie()] = None) -> list[object]:
    return [id, tag, limit, x_trace, theme]


@app.patch("/things/{id}")
def change(id: int, change: Change) -> list[object]:
    return [id, change.model_dump(exclude_unset=True)]


@app.post("/things/{id}/touch")
def touch(id: int, body: Annotated[list[int] | None, Body()] = None) -> list[object]:
    return [id, body]


@app.post("/forms")
def fill(name: Annotated[str, Form()], sizes: Annotated[list[int], Form()]) -> list[object]:
    return [name, sizes]


@app.post("/files")
def upload(file: UploadFile) -> list[object]:
    return [file.filename, file.file.read().decode()]


@app.get("/picture")
def picture() -> Response:
    return Response(b"\x89PNG" + bytes(60_000), media_type="image/png")
