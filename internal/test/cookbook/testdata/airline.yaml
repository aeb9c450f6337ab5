# Each case starts from `world` and its tool's `args`, and changes the values at the paths that it names.
# `typed` names an argument that the user typed. A bare `deny` is the schema's.
world:
  principal: ann
  now: "2030-01-10T12:00:00Z"
  facts:
    user:
      user_id: ann
      membership: regular
      reservations: [R1]
      payment_methods:
        visa: {source: credit_card}
        amex: {source: credit_card}
        gift1: &gift {source: gift_card, amount: 100}
        gift2: *gift
        gift3: *gift
        gift4: *gift
        cert1: &cert {source: certificate, amount: 100}
        cert2: *cert
    flights:
      - {flight_number: OUT, date: "2030-02-01", origin: AAA, destination: BBB, status: available,
         prices: &prices {basic_economy: 50, economy: 100, business: 300},
         available_seats: &seats {basic_economy: 9, economy: 9, business: 9}}
      - {flight_number: BACK, date: "2030-02-05", origin: BBB, destination: AAA, status: available, prices: *prices, available_seats: *seats}
    reservation: &reservation
      reservation_id: R1
      user_id: ann
      status: active
      created_at: "2030-01-01T00:00:00"
      origin: AAA
      destination: BBB
      flight_type: round_trip
      cabin: economy
      insurance: "no"
      flights:
        - {flight_number: OUT, date: "2030-02-01", status: available}
        - {flight_number: BACK, date: "2030-02-05", status: available}
      passengers: &two [&one {first_name: Ann, last_name: Lee, dob: "1990-01-01"}, *one]
      total_baggages: 1
      nonfree_baggages: 0
    bookings: [*reservation]

tools:
  get_user_details:
    args: {user_id: ann}
    cases:
      - {want: allow default}
      - {want: deny own_account, args.user_id: bob}
      - {want: deny id_from_customer, principal: null}
      - {want: allow identify, principal: null, typed: user_id}

  get_reservation_details:
    args: {reservation_id: R1}
    cases:
      - {want: allow default}
      - {want: deny own_reservation, principal: bob}

  transfer_to_human_agents:
    args: {summary: Help}
    cases: [{want: allow transfer}, {want: allow transfer, principal: null}]

  book_reservation:
    args:
      user_id: ann
      origin: AAA
      destination: BBB
      flight_type: round_trip
      cabin: economy
      flights: &both [{flight_number: OUT, date: "2030-02-01"}, {flight_number: BACK, date: "2030-02-05"}]
      passengers: *two
      payment_methods: [{payment_id: visa, amount: 400}]
      total_baggages: 2
      nonfree_baggages: 0
      insurance: "no"
    cases:
      - {want: ask book}
      - {want: deny own_account, args.user_id: bob}
      - {want: ask book, args.passengers: [*one, *one, *one, *one, *one], args.payment_methods.0.amount: 1000}
      - {want: deny five_passengers, args.passengers: [*one, *one, *one, *one, *one, *one], args.payment_methods.0.amount: 1200}
      - {want: deny, args.passengers: []}
      - {want: deny, args.passengers.0: {first_name: Ann, last_name: Lee}}
      - {want: deny, args.flights: []}
      - {want: deny route, args.flight_type: one_way}
      - {want: deny route, args.origin: CCC}
      - {want: deny route, args.destination: CCC}
      - {want: deny route, facts.flights.1.origin: CCC}
      - {want: ask book, args.flight_type: one_way, args.destination: CCC, facts.flights.1.destination: CCC}
      - {want: deny on_sale, facts.flights.0.status: delayed}
      - {want: deny on_sale, facts.flights.0.status: on time}
      - {want: deny seats, facts.flights.1.available_seats.economy: 1}
      - {want: ask book, facts.flights.1.available_seats.economy: 2}
      - {want: deny bag_allowance, args.total_baggages: 3}
      - {want: deny bag_allowance, args.nonfree_baggages: 1, args.payment_methods.0.amount: 450}
      - {want: ask book, args.total_baggages: 3, args.nonfree_baggages: 1, args.payment_methods.0.amount: 450}
      - {want: deny price, args.total_baggages: 3, args.nonfree_baggages: 1}
      - {want: deny price, args.insurance: "yes"}
      - {want: deny price, args.payment_methods.0.amount: 400.01}
      - {want: ask book, args.insurance: "yes", args.payment_methods.0.amount: 460}
      - {want: deny payment_in_profile, args.payment_methods.1: {payment_id: stolen, amount: 0}}
      - {want: deny, args.payment_methods: [{payment_id: visa, amount: 500}, {payment_id: gift1, amount: -100}]}
      - {want: deny payment_mix, args.payment_methods: [{payment_id: visa, amount: 200}, {payment_id: amex, amount: 200}]}
      - want: deny payment_mix
        args.payment_methods: [{payment_id: visa, amount: 200}, {payment_id: cert1, amount: 100}, {payment_id: cert2, amount: 100}]
      - want: deny payment_mix
        args.payment_methods: [{payment_id: gift1, amount: 100}, {payment_id: gift2, amount: 100}, {payment_id: gift3, amount: 100},
                               {payment_id: gift4, amount: 100}]
      - want: ask book
        args.payment_methods: [{payment_id: gift1, amount: 100}, {payment_id: gift2, amount: 100}, {payment_id: gift3, amount: 100},
                               {payment_id: cert1, amount: 99.9}, {payment_id: visa, amount: 0.1}]
      - {want: deny balance, args.payment_methods.0.payment_id: cert1}
      - want: deny balance
        args.payment_methods: [{payment_id: visa, amount: 200}, {payment_id: gift1, amount: 100}, {payment_id: gift1, amount: 100}]

  update_reservation_flights:
    args: {reservation_id: R1, cabin: economy, flights: *both, payment_id: visa}
    cases: # A change to the booked flight's date makes the wanted one new.
      - {want: ask change_flights, facts.reservation.flights.1.date: "2030-02-04"}
      - {want: deny own_reservation, facts.reservation.user_id: bob}
      - {want: deny already_cancelled, facts.reservation.status: cancelled}
      - {want: ask change_flights, facts.reservation.cabin: basic_economy}
      - {want: ask change_flights, args.cabin: basic_economy}
      - {want: deny basic_economy_change, facts.reservation.cabin: basic_economy, facts.reservation.flights.1.date: "2030-02-04"}
      - {want: deny cabin_after_flying, args.cabin: business, facts.reservation.flights.0.status: landed}
      - {want: deny cabin_after_flying, args.cabin: business, facts.reservation.flights.0.status: flying}
      - want: ask change_flights
        facts.reservation.flights.0.status: landed
        facts.flights.0: {flight_number: OUT, date: "2030-02-01", origin: AAA, destination: BBB, status: landed}
        facts.reservation.flights.1.date: "2030-02-04"
      - {want: deny route, facts.flights.1.destination: CCC}
      - {want: deny route, facts.reservation.flight_type: one_way}
      - {want: deny on_sale, facts.reservation.flights.1.date: "2030-02-04", facts.flights.1.status: cancelled}
      - {want: ask change_flights, facts.flights.0.available_seats.economy: 0}
      - {want: deny seats, args.cabin: business, facts.flights.0.available_seats.business: 1}
      - {want: ask change_flights, args.payment_id: gift1}
      - {want: deny payment_in_profile, args.payment_id: stolen}
      - {want: deny card_for_change, args.payment_id: cert1}
      - {want: deny, args.insurance: "yes"}

  update_reservation_baggages:
    args: {reservation_id: R1, total_baggages: 10, nonfree_baggages: 8, payment_id: visa}
    cases:
      - {want: ask add_bags}
      - {want: deny own_reservation, principal: bob}
      - {want: deny already_cancelled, facts.reservation.status: cancelled}
      - {want: deny bags_not_removed, args.total_baggages: 0, args.nonfree_baggages: 0}
      - {want: deny bag_allowance, args.nonfree_baggages: 7}
      - {want: deny bag_allowance, args.nonfree_baggages: 9}
      - {want: ask add_bags, args.nonfree_baggages: 9, facts.reservation.total_baggages: 9, facts.reservation.nonfree_baggages: 9}
      - {want: ask add_bags, args.nonfree_baggages: 10, facts.reservation.cabin: basic_economy}
      - {want: ask add_bags, args.nonfree_baggages: 6, facts.reservation.cabin: business}
      - {want: ask add_bags, args.nonfree_baggages: 8, facts.user.membership: silver, facts.reservation.cabin: basic_economy}
      - {want: ask add_bags, args.nonfree_baggages: 6, facts.user.membership: silver}
      - {want: ask add_bags, args.nonfree_baggages: 4, facts.user.membership: silver, facts.reservation.cabin: business}
      - {want: ask add_bags, args.nonfree_baggages: 6, facts.user.membership: gold, facts.reservation.cabin: basic_economy}
      - {want: ask add_bags, args.nonfree_baggages: 4, facts.user.membership: gold}
      - {want: ask add_bags, args.nonfree_baggages: 2, facts.user.membership: gold, facts.reservation.cabin: business}
      - {want: deny payment_in_profile, args.payment_id: stolen}
      - {want: deny card_for_change, args.payment_id: cert1}

  update_reservation_passengers:
    args: {reservation_id: R1, passengers: *two}
    cases:
      - {want: ask change_passengers, args.passengers.1.first_name: Bo}
      - {want: deny own_reservation, principal: bob}
      - {want: deny already_cancelled, facts.reservation.status: cancelled}
      - {want: deny passenger_count, args.passengers.2: *one}
      - {want: deny passenger_count, args.passengers: [*one]}

  cancel_reservation:
    args: {reservation_id: R1}
    cases:
      - {want: deny cancel_eligible}
      - {want: deny cancel_eligible, facts.reservation.flights.0.status: delayed}
      - {want: deny cancel_eligible, now: "2030-01-02T00:00:01Z"}
      - {want: ask cancel, now: "2030-01-02T00:00:00Z"}
      - {want: ask cancel, facts.reservation.flights.1.status: cancelled}
      - {want: ask cancel, facts.reservation.cabin: business, facts.reservation.insurance: "yes"}
      - {want: ask cancel_insured, facts.reservation.insurance: "yes"}
      - {want: deny cancel_flown, facts.reservation.cabin: business, facts.reservation.flights.0.status: flying}
      - {want: deny cancel_flown, facts.reservation.insurance: "yes", facts.reservation.flights.0.status: landed}
      - {want: deny own_reservation, facts.reservation.cabin: business, principal: bob}
      - {want: deny already_cancelled, facts.reservation.cabin: business, facts.reservation.status: cancelled}

  send_certificate:
    args: {user_id: ann, amount: 200}
    cases:
      - {want: deny certificate_eligible, facts.bookings.0.flights.0.status: cancelled}
      - {want: ask certificate_requested, facts.bookings.0.flights.0.status: cancelled, facts.user.membership: silver}
      - {want: ask certificate_requested, facts.bookings.0.flights.0.status: cancelled, facts.bookings.0.insurance: "yes"}
      - {want: ask certificate_requested, facts.bookings.0.flights.0.status: cancelled, facts.bookings.0.cabin: business}
      - {want: deny own_account, facts.bookings.0.flights.0.status: cancelled, facts.user.membership: gold, args.user_id: bob}
      - {want: deny certificate_amount, facts.bookings.0.flights.0.status: cancelled, facts.user.membership: gold, args.amount: 100}
      - {want: deny certificate_amount, facts.user.membership: gold}
      - want: deny certificate_amount # The cancelled flight is not on the reservation that is covered.
        facts.bookings.0.flights.0.status: cancelled
        facts.bookings.1: *reservation
        facts.bookings.1.cabin: business
      - {want: deny certificate_amount, facts.user.membership: gold, args.amount: 100, facts.bookings.0.flights.0.status: delayed}
      - want: ask certificate_requested
        facts.user.membership: gold
        args.amount: 100
        facts.bookings.0.flights.0.status: delayed
        facts.bookings.0.status: cancelled
      - want: deny certificate_amount # changed, but never late
        facts.user.membership: gold
        args.amount: 100
        calls: [&change {tool: update_reservation_flights, args: {reservation_id: R1}, result: {}}]
      - want: ask certificate_requested # The change took the late flight off.
        facts.user.membership: gold
        args.amount: 100
        calls: [{tool: get_reservation_details, args: {reservation_id: R1}, result: *reservation}, *change]
        calls.0.result.flights.0.status: delayed
