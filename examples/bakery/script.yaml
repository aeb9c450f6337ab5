# A scripted stand-in for a model. At each step it takes the first line that fits.
- {user: '^(?P<message>.*\b(person|human|staff)\b.*)$', call: hand_off, args: {summary: "They wrote: <message>"}}
- {user: '(?P<email>[\w.+-]+@[\w.-]+\w)', call: find_customer, args: {email: <email>}}
- {after: find_customer, last: '"status":"tool_error"', say: I cannot find that address. Try ann@example.com.}
- {user: '\bbun', call: place_order, args: {item: bun}}
- {user: '\bloa(f|ves)', call: place_order, args: {item: loaf}}
- {user: '\bcake', call: place_order, args: {item: wedding cake}}
- {last: Nobody is identified, say: What is your email address? Try ann@example.com.}
- {after: find_customer, say: Thank you. What would you like to order?, slowly: true}
- {last: '"order_id":(?P<id>\d+)', say: "Your order is number **<id>**. You can collect it tomorrow, and pay at the counter.", slowly: true}
- {after: place_order, say: Would you like anything else?}
- slowly: true
  say: |-
    We are open from **7 to 18** on every day but Sunday. Here is what you can write:

    - *I am ann@example.com*, to say who you are
    - *A loaf, please*, which you then confirm
    - *A wedding cake*, which the baker must approve
    - *I want a person*, to talk to staff
