# A scripted stand-in for a model. At each step it takes the first line that fits.
- {user: '^(?P<message>.*\b(person|human|staff)\b.*)$', call: hand_off, args: {summary: "They wrote: <message>"}}
- {user: '(?P<email>[\w.+-]+@[\w.-]+\w)', call: find_customer, args: {email: <email>}}
- {after: find_customer, last: '"status":"tool_error"', say: I cannot find that address. Try ann@example.com.}
- {user: '(?P<count>\d+) bun', call: place_order, args: {item: bun, count: <count>}}
- {user: '(?P<count>\d+) loa', call: place_order, args: {item: loaf, count: <count>}}
- {user: '(?P<count>\d+) cake', call: place_order, args: {item: cake, count: <count>}}
- {last: Nobody is identified, say: What is your email address? Try ann@example.com.}
- {after: find_customer, say: Thank you. What would you like to order?, slowly: true}
- {last: '"order_id":(?P<id>\d+)', say: "Your order is number **<id>**. You can collect it tomorrow, and pay at the counter.", slowly: true}
- {after: place_order, say: Would you like anything else?}
- slowly: true
  say: |
    We are open from **7 to 18** on every day but Sunday. Here is what you can write:

    - *I am ann@example.com*, to say who you are
    - *6 buns*, which you then confirm
    - *40 cakes*, which the baker must approve
    - *I want a person*, to talk to staff
