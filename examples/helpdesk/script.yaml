# A scripted stand-in for a model. It reads the ticket that you name, and closes it if you ask.
- {user: '(?P<id>T-\d+)', call: get_ticket, args: {ticket_id: <id>}}
- {user: 'close.*?(?P<id>T-\d+)', after: get_ticket, last: '"status":"open"', call: close_ticket, args: {ticket_id: <id>, resolution: solved}}
- {last: '"id":"(?P<id>[^"]*)".*"status":"(?P<status>open|closed)"', say: Ticket <id> is <status>.}
- {after: get_ticket, say: I could not read that ticket.}
- {after: close_ticket, say: The ticket was not closed.}
- say: Which ticket is it? They are named like T-1.
