from bridle import Bridle

gate = Bridle("shop")


@gate.tool(wait=300)  # seconds to wait for a person
def issue_refund(order_id: str, amount: float) -> str:
    return f"Paid {amount} for {order_id}"


with gate.conversation("chat-1", principal="C1"):
    print(issue_refund("A1", 20))  # runs
    print(issue_refund("A2", -5))  # is denied
    print(issue_refund("A3", 620))  # waits for a person
