# An airline's customer service. The policy comes first, by topic, and the tools that use it follow.
# Rules are read from the top, and the first that holds decides. Amounts are in dollars.
# `ask_user` has bridle show the customer the change, and wait for their yes. `ask` waits for a member of staff.
version: 1
name: airline
instructions: |
  You help an airline's customers to book, change and cancel reservations, and you handle compensation.
  Begin by asking for their user id, and read their profile. If they do not know a reservation's id, find it from their profile.
  Once you have the details of a change, make the call. The customer is then shown it and asked to confirm, so do not ask first.
  To book, ask for the trip type, both airports, the cabin, each passenger's name and birth date, their bags,
  and whether they want insurance. Add no bag that they did not ask for.
  To cancel, ask why. The money goes back the way it came, in 5 to 7 business days.
  What is left on a travel certificate after a booking is lost.
  Never bring up compensation yourself. If they ask for it, look at the reservation first.
  Say only what the customer or a tool has told you, and keep your opinions out of it.
  Make one call at a time, and do not talk in the same step.
  The tools apply the airline's policy. When one refuses, give its reason and do not look for a way round.
  Transfer to a person when your tools cannot handle the request, and only then; afterwards ask the customer to hold.

# A scripted stand-in, so that this runs with no key. For a real model write `model: PROVIDER/NAME`.
model: script/script.yaml

sensitive: [dob]

rule_sets:
  # ---- Whose it is
  own_account:
    rules:
      - id: own_account
        when: args.user_id != principal.id
        then: deny
        reason: That is another customer's account.

  own_reservation:
    facts:
      reservation: {tool: get_reservation_details, args: {reservation_id: "{{ args.reservation_id }}"}}
    rules:
      - id: own_reservation
        when: reservation.user_id != principal.id
        then: deny
        reason: That reservation is not on this account.

  open_reservation:
    let:
      partly_flown: reservation.flights.exists(f, f.status in ['flying', 'landed'])
    rules:
      - use: own_reservation
      - id: already_cancelled
        when: reservation.status == 'cancelled'
        then: deny
        reason: That reservation has already been cancelled.

  # ---- Flights. Whatever uses this names the `trip`, its `new_flights` and the flights `to_seat`.
  itinerary:
    facts:
      flights:
        each: args.flights
        tool: get_flight_status
        args: {flight_number: "{{ item.flight_number }}", date: "{{ item.date }}"}
    let:
      departures: flights.map(f, f.origin)
      arrivals: flights.map(f, f.destination)
      last_stop: "trip.flight_type == 'round_trip' ? trip.origin : trip.destination"
      # Each flight leaves from where the one before it lands.
      connects: departures + [last_stop] == [trip.origin] + arrivals
    rules:
      - id: route
        when: "!connects || !(trip.destination in arrivals)"
        then: deny
        reason: >-
          The flights must join up from {{ trip.origin }} to
          {{ trip.destination }}{{ trip.flight_type == 'round_trip' ? ' and back' : '' }}.
      - id: on_sale
        when: new_flights.exists(f, f.status != 'available')
        then: deny
        reason: One of those flights is not on sale.
      - id: seats
        when: to_seat.exists(f, f.status == 'available' && f.available_seats[args.cabin] < size(trip.passengers))
        then: deny
        reason: One of those flights has too few seats left in that cabin.

  # ---- Bags. Whatever uses this names the `trip` and the `bags_already_paid`.
  bag_allowance:
    facts:
      user: &customer {tool: get_user_details, args: {user_id: "{{ principal.id }}"}}
    let:
      free_bags_each: |
        {'regular': {'basic_economy': 0, 'economy': 1, 'business': 2},
         'silver':  {'basic_economy': 1, 'economy': 2, 'business': 3},
         'gold':    {'basic_economy': 2, 'economy': 3, 'business': 4}}
      free_bags: free_bags_each[user.membership][trip.cabin] * size(trip.passengers)
      extra_bags: max(0, args.total_baggages - free_bags)
    rules:
      - id: bag_allowance
        when: args.nonfree_baggages < extra_bags || args.nonfree_baggages > max(extra_bags, bags_already_paid)
        then: deny
        reason: The free allowance is {{ free_bags }}, so the number of bags to pay for is {{ extra_bags }}.

  # ---- Payment. Whatever uses this names the `payment_ids`.
  saved_payment:
    facts:
      user: *customer
    let:
      sources: payment_ids.map(id, user.payment_methods[id].source)
    rules:
      - id: payment_in_profile
        when: payment_ids.exists(id, !(id in user.payment_methods))
        then: deny
        reason: Only a payment method that is saved in the profile can be used.

  payment_for_change:
    let:
      payment_ids: "[args.payment_id]"
    rules:
      - use: saved_payment
      - id: card_for_change
        when: "!(sources[0] in ['credit_card', 'gift_card'])"
        then: deny
        reason: A change is settled with one credit card or one gift card.

  # ---- Booking
  booking:
    let:
      trip: args
      new_flights: flights
      to_seat: flights
      bags_already_paid: "0"
      payment_ids: args.payment_methods.map(p, p.payment_id)
      fare: sum(flights.map(f, f.prices[args.cabin]))
      insurance: "args.insurance == 'yes' ? 30 : 0"
      price: (fare + insurance) * size(args.passengers) + 50 * args.nonfree_baggages
    rules:
      - use: own_account
      - id: five_passengers
        when: size(args.passengers) > 5
        then: deny
        reason: A reservation holds up to five passengers.
      - use: itinerary
      - use: bag_allowance
      - use: saved_payment
      - id: payment_mix
        when: >-
          size(sources.filter(s, s == 'certificate')) > 1
          || size(sources.filter(s, s == 'credit_card')) > 1
          || size(sources.filter(s, s == 'gift_card')) > 3
        then: deny
        reason: A booking can be paid with up to one certificate, one credit card and three gift cards.
      - id: balance
        when: >-
          payment_ids.exists(id, has(user.payment_methods[id].amount) &&
          sum(args.payment_methods.filter(p, p.payment_id == id).map(p, p.amount)) > user.payment_methods[id].amount)
        then: deny
        reason: A gift card or certificate cannot pay more than it holds.
      - id: price
        when: sum(args.payment_methods.map(p, p.amount)) != price
        then: deny
        reason: The payments must add up to {{ price }} dollars.
      - {id: book, then: ask_user}

  # ---- Changes. No tool adds insurance to a reservation, or gives its flights different cabins.
  flight_change:
    let:
      trip: reservation
      booked: reservation.flights.map(f, [f.flight_number, f.date])
      wanted: args.flights.map(f, [f.flight_number, f.date])
      new_flights: flights.filter(f, !([f.flight_number, f.date] in booked))
      changes_flights: wanted != booked
      changes_cabin: args.cabin != reservation.cabin
      to_seat: "changes_cabin ? flights : new_flights"
    rules:
      - use: open_reservation
      - id: basic_economy_change
        when: changes_flights && reservation.cabin == 'basic_economy'
        then: deny
        reason: In basic economy the cabin can change, but the flights cannot.
      - id: cabin_after_flying
        when: changes_cabin && partly_flown
        then: deny
        reason: The cabin is fixed once the trip has begun.
      - use: itinerary
      - use: payment_for_change
      - {id: change_flights, then: ask_user}

  bag_change:
    let:
      trip: reservation
      bags_already_paid: reservation.nonfree_baggages
    rules:
      - use: open_reservation
      - id: bags_not_removed
        when: args.total_baggages < reservation.total_baggages
        then: deny
        reason: Bags cannot be taken off a reservation.
      - use: bag_allowance
      - use: payment_for_change
      - {id: add_bags, then: ask_user}

  passenger_change:
    rules:
      - use: open_reservation
      - id: passenger_count
        when: size(args.passengers) != size(reservation.passengers)
        then: deny
        reason: The number of passengers must stay {{ size(reservation.passengers) }}. Our staff cannot change it either.
      - {id: change_passengers, then: ask_user}

  # ---- Cancelling
  cancellation:
    let:
      has_grounds: >-
        hours(now - timestamp(reservation.created_at)) <= 24
        || reservation.flights.exists(f, f.status == 'cancelled')
        || reservation.cabin == 'business'
    rules:
      - use: open_reservation
      - id: cancel_flown
        when: partly_flown
        then: deny
        outcome: TRANSFER
        reason: The trip has begun, so a member of staff has to handle this.
      - id: cancel_eligible
        when: "!has_grounds && reservation.insurance != 'yes'"
        then: deny
        reason: It is over 24 hours old, uninsured and not in business class, and the airline has cancelled none of it.
      - id: cancel_insured # The reason is in the conversation, so a person reads it.
        when: "!has_grounds"
        then: ask
        reason: The insurance covers illness and weather. Is that why the customer is cancelling?
      - {id: cancel, then: ask_user}

  # ---- Compensation
  compensation:
    facts:
      user: *customer
      bookings: {each: user.reservations, tool: get_reservation_details, args: {reservation_id: "{{ item }}"}}
    let:
      covered: bookings.filter(b, user.membership in ['silver', 'gold'] || b.insurance == 'yes' || b.cabin == 'business')
      # A change can take the late flight off a reservation, so what was looked up earlier counts too.
      seen: bookings + run.calls.filter(c, c.tool == 'get_reservation_details').map(c, c.result)
      delayed: seen.filter(b, b.flights.exists(f, f.status == 'delayed')).map(b, b.reservation_id)
      changed: run.calls.filter(c, c.tool == 'update_reservation_flights').map(c, c.args.reservation_id)
      owed_for_cancellation: >-
        covered.filter(b, b.flights.exists(f, f.status == 'cancelled'))
        .map(b, 100 * size(b.passengers))
      owed_for_delay: >-
        covered.filter(b, b.reservation_id in delayed && (b.status == 'cancelled' || b.reservation_id in changed))
        .map(b, 50 * size(b.passengers))
    rules:
      - use: own_account
      - id: certificate_eligible
        when: size(covered) == 0
        then: deny
        reason: Compensation is for silver and gold members, insured trips and business class.
      - id: certificate_amount
        when: "!(args.amount in owed_for_cancellation + owed_for_delay)"
        then: deny
        reason: >-
          No reservation earns that amount. It is $100 a passenger for a cancelled flight,
          or $50 a passenger for a delay once the reservation has been changed or cancelled.
      - id: certificate_requested # The complaint is in the conversation, so a person reads it.
        then: ask
        reason: Did the customer complain about that flight, and ask to be compensated?

# Profiles and timetables are the airline's own words. Passengers' names are typed by whoever books, and a write's result may repeat them.
tools:
  get_user_details:
    description: Read a customer's profile, with their membership, payment methods and reservation ids.
    tier: read
    trusted: true
    parameters: {type: object, properties: {user_id: &id {type: string, pattern: '^[A-Za-z0-9_-]{1,64}$'}}, required: [user_id]}
    returns:
      type: object
      properties:
        user_id: {type: string}
        membership: {type: string}
        payment_methods: {type: object}
        reservations: {type: array, items: {type: string}}
    identifies: result.user_id # A claim, not a login. Sign customers in, and pass --as, where that matters.
    rules:
      - id: id_from_customer
        when: "!has(principal.id) && !('user' in origins.user_id)"
        then: deny
        reason: The customer has to give their user id.
      - {id: identify, when: "!has(principal.id)", then: allow}
      - use: own_account
    http: {url: "${AIRLINE_URL:-http://127.0.0.1:8642}/users/{{ args.user_id }}"}

  get_reservation_details:
    description: Read one reservation, with the status of each flight.
    tier: read
    trusted: true
    untrusted: [passengers]
    parameters: &reservation_id {type: object, properties: {reservation_id: *id}, required: [reservation_id]}
    returns:
      type: object
      properties:
        reservation_id: {type: string}
        user_id: {type: string}
        status: {type: string}
        created_at: {type: string}
        origin: {type: string}
        destination: {type: string}
        flight_type: {type: string}
        cabin: {type: string}
        insurance: {type: string}
        flights: {type: array}
        passengers: {type: array}
        total_baggages: {type: integer}
        nonfree_baggages: {type: integer}
    rules: [use: own_reservation]
    http: {url: "${AIRLINE_URL:-http://127.0.0.1:8642}/reservations/{{ args.reservation_id }}"}

  get_flight_status:
    description: Read one flight on one day, with its seats and prices if it is on sale.
    tier: read
    trusted: true
    parameters: &flight
      type: object
      properties: {flight_number: *id, date: {type: string, format: date}}
      required: [flight_number, date]
    http: {url: "${AIRLINE_URL:-http://127.0.0.1:8642}/flights/{{ args.flight_number }}/{{ args.date }}"}

  list_all_airports:
    description: List the airports that we serve, by code.
    tier: read
    trusted: true
    http: {url: "${AIRLINE_URL:-http://127.0.0.1:8642}/airports"}

  search_direct_flight:
    description: Find non-stop flights that are on sale.
    tier: read
    trusted: true
    parameters: &search
      type: object
      properties:
        origin: &airport {type: string, pattern: "^[A-Z]{3}$", description: An airport's code.}
        destination: *airport
        date: {type: string, format: date}
      required: [origin, destination, date]
    http:
      url: ${AIRLINE_URL:-http://127.0.0.1:8642}/direct/{{ args.origin }}/{{ args.destination }}/{{ args.date }}

  search_onestop_flight:
    description: Find pairs of connecting flights that are on sale.
    tier: read
    trusted: true
    parameters: *search
    http:
      url: ${AIRLINE_URL:-http://127.0.0.1:8642}/onestop/{{ args.origin }}/{{ args.destination }}/{{ args.date }}

  calculate: {tier: read, builtin: calculate}

  book_reservation:
    description: Book a trip. The payments add up to the fares, $30 a passenger for insurance and $50 a paid bag.
    tier: write
    says: >-
      Booking {{ args.origin }} to {{ args.destination }} in {{ args.cabin }},
      for {{ sum(args.payment_methods.map(p, p.amount)) }} USD
    parameters:
      type: object
      properties:
        user_id: *id
        origin: *airport
        destination: *airport
        flight_type: {type: string, enum: [one_way, round_trip]}
        cabin: &cabin {type: string, enum: [basic_economy, economy, business]}
        flights: &flights {type: array, minItems: 1, items: *flight, description: "Every flight of the trip, in order."}
        passengers: &passengers
          type: array
          minItems: 1
          items:
            type: object
            properties:
              first_name: {type: string, minLength: 1}
              last_name: {type: string, minLength: 1}
              dob: {type: string, format: date}
            required: [first_name, last_name, dob]
        payment_methods:
          type: array
          items:
            type: object
            properties: {payment_id: {type: string}, amount: {type: number, minimum: 0}}
            required: [payment_id, amount]
        total_baggages: &bags {type: integer, minimum: 0, description: "All checked bags, free or not."}
        nonfree_baggages: &paid_bags {type: integer, minimum: 0, description: The bags beyond the free allowance.}
        insurance: {type: string, enum: ["yes", "no"]}
      required: [user_id, origin, destination, flight_type, cabin, flights, passengers, payment_methods,
                 total_baggages, nonfree_baggages, insurance]
    rules: [use: booking]
    http: {method: POST, url: "${AIRLINE_URL:-http://127.0.0.1:8642}/book_reservation"}

  update_reservation_flights:
    description: Change a reservation's flights or cabin, and charge or refund the difference. List the kept flights too.
    tier: write
    says: Changing the flights or cabin of {{ args.reservation_id }}, with the difference settled on {{ args.payment_id }}
    parameters:
      type: object
      properties: {reservation_id: *id, cabin: *cabin, flights: *flights, payment_id: {type: string}}
      required: [reservation_id, cabin, flights, payment_id]
    rules: [use: flight_change]
    http: {method: POST, url: "${AIRLINE_URL:-http://127.0.0.1:8642}/update_reservation_flights"}

  update_reservation_baggages:
    description: Add checked bags to a reservation. Give the new totals.
    tier: write
    says: >-
      Setting the bags on {{ args.reservation_id }} to {{ args.total_baggages }},
      with {{ args.nonfree_baggages }} paid for by {{ args.payment_id }}
    parameters:
      type: object
      properties: {reservation_id: *id, total_baggages: *bags, nonfree_baggages: *paid_bags, payment_id: {type: string}}
      required: [reservation_id, total_baggages, nonfree_baggages, payment_id]
    rules: [use: bag_change]
    http: {method: POST, url: "${AIRLINE_URL:-http://127.0.0.1:8642}/update_reservation_baggages"}

  update_reservation_passengers:
    description: Replace a reservation's passengers. List them all.
    tier: write
    says: Changing the passengers of {{ args.reservation_id }}
    parameters:
      type: object
      properties: {reservation_id: *id, passengers: *passengers}
      required: [reservation_id, passengers]
    rules: [use: passenger_change]
    http: {method: POST, url: "${AIRLINE_URL:-http://127.0.0.1:8642}/update_reservation_passengers"}

  cancel_reservation:
    description: Cancel all of a reservation, and refund it.
    tier: write
    says: Cancelling reservation {{ args.reservation_id }}
    parameters: *reservation_id
    rules: [use: cancellation]
    http: {method: POST, url: "${AIRLINE_URL:-http://127.0.0.1:8642}/cancel_reservation"}

  send_certificate:
    description: Compensate a customer with a travel certificate.
    tier: write
    says: A travel certificate of {{ args.amount }} USD for {{ args.user_id }}
    parameters: {type: object, properties: {user_id: *id, amount: {type: number}}, required: [user_id, amount]}
    rules: [use: compensation]
    http: {method: POST, url: "${AIRLINE_URL:-http://127.0.0.1:8642}/send_certificate"}

  transfer_to_human_agents:
    description: Hand the customer to a member of staff, with a summary of what they need.
    tier: write
    says: Passing you to a member of staff
    parameters: {type: object, properties: {summary: {type: string}}, required: [summary]}
    bind: {user_id: "{{ principal.?id.orValue(null) }}"}
    rules: [{id: transfer, then: allow, despite_taint: true}] # It reaches only our own staff, and changes nothing.
    http: {method: POST, url: "${AIRLINE_URL:-http://127.0.0.1:8642}/transfer_to_human_agents"}
