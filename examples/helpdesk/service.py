"""A help desk that stands in for your own service. It takes the bearer token in DESK_TOKEN."""

import os
import secrets
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

TOKEN = os.environ["DESK_TOKEN"]
Status = Literal["open", "closed"]


class Closing(BaseModel):
    resolution: Literal["solved", "duplicate", "abandoned"]
    note: str | None = None


class Ticket(BaseModel):
    id: str
    subject: str
    status: Status = "open"
    closing: Closing | None = None


def check_token(given: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> None:
    if not secrets.compare_digest(given.credentials.encode(), TOKEN.encode()):
        raise HTTPException(401, "Wrong token")


app = FastAPI(dependencies=[Depends(check_token)], generate_unique_id_function=lambda route: route.name)
tickets = {"T-1": Ticket(id="T-1", subject="I cannot sign in"), "T-2": Ticket(id="T-2", subject="A wrong invoice")}


@app.get("/tickets")
def list_tickets(status: Status | None = None) -> list[Ticket]:
    return [ticket for ticket in tickets.values() if status in (None, ticket.status)]


@app.get("/tickets/{ticket_id}")
def get_ticket(ticket_id: str) -> Ticket:
    if ticket_id not in tickets:
        raise HTTPException(404, "There is no such ticket")
    return tickets[ticket_id]


@app.post("/tickets/{ticket_id}/close")
def close_ticket(ticket_id: str, closing: Closing) -> Ticket:
    ticket = get_ticket(ticket_id)
    ticket.status, ticket.closing = "closed", closing
    return ticket
