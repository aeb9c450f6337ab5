


SELECT pg_catalog.set_config('search_path', '', false);


CREATE SCHEMA bridle;



CREATE TYPE bridle.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);



CREATE FUNCTION bridle.river_job_state_in_bitmask(bitmask bit, state bridle.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;





CREATE TABLE bridle.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    created_ms bigint NOT NULL,
    revoked_ms bigint NOT NULL,
    agents text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.chain (
    salt text NOT NULL COLLATE pg_catalog."C",
    verifier_key text NOT NULL COLLATE pg_catalog."C",
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    synced_commits bigint NOT NULL
);



CREATE TABLE bridle.charges (
    bucket text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    seq bigint NOT NULL,
    call_id text NOT NULL COLLATE pg_catalog."C",
    amount text NOT NULL COLLATE pg_catalog."C",
    total text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.credentials (
    run text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    sealed text NOT NULL COLLATE pg_catalog."C",
    until_ms bigint NOT NULL
);



CREATE TABLE bridle.cursors (
    name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);



CREATE TABLE bridle.events (
    seq bigint NOT NULL,
    ts text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    body_hash bytea NOT NULL,
    prev_hash bytea NOT NULL,
    hash bytea NOT NULL,
    conversation text NOT NULL COLLATE pg_catalog."C",
    nonce bytea,
    body text COLLATE pg_catalog."C"
);



CREATE TABLE bridle.format (
    version integer NOT NULL
);



CREATE TABLE bridle.guest_runs (
    run text NOT NULL COLLATE pg_catalog."C",
    guest text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.hand_offs (
    seq bigint NOT NULL,
    conversation text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.instance (
    place text NOT NULL COLLATE pg_catalog."C",
    era bigint NOT NULL,
    pseudonym_key text NOT NULL COLLATE pg_catalog."C",
    quota_offset_ms bigint DEFAULT 0 NOT NULL,
    filler text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.leases (
    run text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL,
    draft bytea
);



CREATE TABLE bridle.locks (
    name text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.open_approvals (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL,
    for_approver boolean DEFAULT true NOT NULL
);



CREATE TABLE bridle.outbox (
    target text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    attempts integer NOT NULL,
    due_ms bigint NOT NULL
);



CREATE TABLE bridle.pauses (
    agent text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    set_by text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    note text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint DEFAULT 0 NOT NULL
);



CREATE TABLE bridle.permits (
    call_id text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    due_ms bigint NOT NULL
);



CREATE TABLE bridle.policies (
    digest text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);



CREATE TABLE bridle.request_keys (
    name text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.river_job (
    id bigint NOT NULL,
    state bridle.river_job_state DEFAULT 'available'::bridle.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::bridle.river_job_state, 'completed'::bridle.river_job_state, 'discarded'::bridle.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::bridle.river_job_state, 'completed'::bridle.river_job_state, 'discarded'::bridle.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);



CREATE SEQUENCE bridle.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE bridle.river_job_id_seq OWNED BY bridle.river_job.id;



CREATE UNLOGGED TABLE bridle.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);



CREATE TABLE bridle.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);



CREATE TABLE bridle.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);



CREATE SEQUENCE bridle.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE bridle.river_notification_id_seq OWNED BY bridle.river_notification.id;



CREATE TABLE bridle.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);



CREATE TABLE bridle.rulings (
    run text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    rule text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    is_write boolean NOT NULL,
    outcome text NOT NULL COLLATE pg_catalog."C",
    request text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL
);



CREATE TABLE bridle.runs (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    conversation text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    started_ms bigint NOT NULL,
    updated_ms bigint NOT NULL,
    door text NOT NULL COLLATE pg_catalog."C",
    ready boolean NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    retry_ms bigint DEFAULT 0 NOT NULL,
    customer text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.sessions (
    id text NOT NULL COLLATE pg_catalog."C",
    claims text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
);



CREATE TABLE bridle.setups (
    digest text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);



CREATE TABLE bridle.standings (
    subject text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    lost bigint NOT NULL,
    locked boolean NOT NULL
);



CREATE TABLE bridle.tainted_callers (
    name text NOT NULL COLLATE pg_catalog."C",
    until_ms bigint NOT NULL
);



CREATE TABLE bridle.tallies (
    at_ms bigint NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    detail text NOT NULL COLLATE pg_catalog."C",
    is_write boolean NOT NULL,
    total bigint NOT NULL
);



CREATE TABLE bridle.unguarded_servers (
    agent text NOT NULL COLLATE pg_catalog."C",
    until_ms bigint NOT NULL
);



CREATE TABLE bridle.unsure_writes (
    name text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL
);



ALTER TABLE ONLY bridle.river_job ALTER COLUMN id SET DEFAULT nextval('bridle.river_job_id_seq'::regclass);



ALTER TABLE ONLY bridle.river_notification ALTER COLUMN id SET DEFAULT nextval('bridle.river_notification_id_seq'::regclass);



INSERT INTO bridle.api_keys VALUES ('bk_sdlrqceo', 'e9947bd5e34901363155ae0061dd29dcbabad125d5e077e03d7598b6ec8eeb44', 'dana', 'approver', 946684801200, 0, '');



INSERT INTO bridle.chain VALUES ('USPCGDDLEWVEZE4NC5JZPZVD4Q', 'bridle+02a11a4a+ATZxUwZO33NOQWpeYZcstTSnWELfAV761Bzs2VSnqZuX', 'bridle/USPCGDDLEWVEZE4NC5JZPZVD4Q
106
7040502a7df35d053b113426726bbe040b0f430a9573f6e33c965094c04e4c8b

— bridle AqEaSrqnb5JdnKF0HMqAJuEKU40pqB6WTbShJd3hF4c21SCUq/b/+j/CdM6QxhjNPwuW+WHpHTwnKz8c8oQwNPthsww=
', 41);



INSERT INTO bridle.charges VALUES ('0958174921566ef6836f9796aeabe65d', 946684800000, 5, 'call_h6cqxm245pse_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('6987dccfd018607adcf2f93137cdbb95', 946684800000, 15, 'call_5nzk3p4v6gld_1', '600', '600');
INSERT INTO bridle.charges VALUES ('d6062b995ecce729e9ec62f4168f4197', 946684800000, 67, 'call_ly4rqsao7g7w_1', '900', '900');
INSERT INTO bridle.charges VALUES ('97f0bd2ca8bbf7fb7961ee6281d74570', 946684800000, 73, 'call_h6qnudnqgi3x_1', '5', '5');



INSERT INTO bridle.credentials VALUES ('run_k35a7db7qevc', 'mail', 'IURLxLUEW9QeVke/AbPHd/MOdRhDR3lFUlzXsb6EX862FwWm8RH7IAw=', 947030400000);






INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\x0b35efea6514208be0ef9e40f6cf7a50873ac7c40673f7ce372852c7242c64e9', '\x0000000000000000000000000000000000000000000000000000000000000000', '\x6b8ffbc272dcc9d825201cff60f7f869cb79423a77433f2328f3a0bf7824dc66', '', '\x36e31af5f864ee241dfbb9cfaf542878', '{"digest":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"close\":{\"tier\":\"write\",\"function\":\"f\",\"says\":\"Close the account\",\"rules\":[{\"id\":\"C1\",\"then\":\"ask_user\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_h6cqxm245pse', '\x4549d23ad64792962e565599d4611eb3a6606818aa2873abbbf0500f5a6befb0', '\x6b8ffbc272dcc9d825201cff60f7f869cb79423a77433f2328f3a0bf7824dc66', '\x7f64bb6874f24dadd7905f2e842248a4a6922e30313e89b53ee9c7b006d249ac', 'conv_d6ihblxlktqj', '\x2b1ff8661d1dcf42af7d1d8ba9a194f0', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_h6cqxm245pse', '\xe675340c9cbb1da6c3dd49ada3817c1cda571e6495902b8c6920ae365e7c8dc8', '\x7f64bb6874f24dadd7905f2e842248a4a6922e30313e89b53ee9c7b006d249ac', '\x757a26a02342219bb00651c394337c0c289fe8e37aa336d5cb001e4983c9dd59', 'conv_d6ihblxlktqj', '\x9f6e62b02fc64bd61ff9217fa5db082b', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_h6cqxm245pse', '\x21bd0f7fc60ffc891329d2b3625717ebe13b4f79e1e7784149a4e01e84beb1e7', '\x757a26a02342219bb00651c394337c0c289fe8e37aa336d5cb001e4983c9dd59', '\x2969ee9d98b086ad6437b7690387a313f64c4cea62d84777e869a0d98474702a', 'conv_d6ihblxlktqj', '\x785c2290be4a3819a97f0f3b34352f00', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":3,"call":"call_h6cqxm245pse_1","tool":"get_order","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_h6cqxm245pse', '\xafbee41c848a08f1e69df36a49ee0663edd154f065d5218a471e2d9a01b58412', '\x2969ee9d98b086ad6437b7690387a313f64c4cea62d84777e869a0d98474702a', '\x9ef1708e87e9a652103138fd0005db2f4475eef1b03218356e2f04df8f0414fe', 'conv_d6ihblxlktqj', '\xb478e10f68a0e000e6faee1061be8b0c', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":4,"call":"call_h6cqxm245pse_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_h6cqxm245pse', '\x9cd303d3deaf840f1dfbadd1712f89acb2b03215a80a00434d24c1ca26068a4b', '\x9ef1708e87e9a652103138fd0005db2f4475eef1b03218356e2f04df8f0414fe', '\x72793c722df94f040a967e4ea628c343807ef94bfd03039a2aa12b08e14dd56e', 'conv_d6ihblxlktqj', '\xf286ba107f3ee9a4d0c7735359322545', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":5,"call":"call_h6cqxm245pse_2","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_h6cqxm245pse', '\x85fab9f022d18c799a53bd45e028604e31f98a6e5b3a0bb8288da81a13206049', '\x72793c722df94f040a967e4ea628c343807ef94bfd03039a2aa12b08e14dd56e', '\x005d1f32857611e2e7a3d78284c89203d1a980d26c503fcedf458bf176d1b910', 'conv_d6ihblxlktqj', '\x9161f407b4108e1c6100f3aeb7b3fa67', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":6,"call":"call_h6cqxm245pse_2","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_h6cqxm245pse', '\x0e2cbcdcb41b0a8c7b9d9e84c89ac10dcb7cf9c45d4db72c401fda5c2b2622a6', '\x005d1f32857611e2e7a3d78284c89203d1a980d26c503fcedf458bf176d1b910', '\xb4b8befca19e72aeb1603c66cf1aaf83e46faa38c44ced3fd7883b7d2b93cb6f', 'conv_d6ihblxlktqj', '\x27e3c7557e582796315934962414c3fa', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_h6cqxm245pse', '\x2189e96a2f1ada426af4725a9649192663343099351d100c14d22f8d11dcb41d', '\xb4b8befca19e72aeb1603c66cf1aaf83e46faa38c44ced3fd7883b7d2b93cb6f', '\xe104b878afc895c4cce2c1b46958a957f3d918708484c3d29da37ee89e1bfcf4', 'conv_d6ihblxlktqj', '\xfe18d398c6ac934d676eda6880cb8b3e', '{"conversation":"conv_d6ihblxlktqj","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_5nzk3p4v6gld', '\xf15b0482717a8ad058f558114ac3f68b7aca63cb097accb973b0fb63ea6055ba', '\xe104b878afc895c4cce2c1b46958a957f3d918708484c3d29da37ee89e1bfcf4', '\xbdc650a3bfd1286ac412c1393a1b7ffcf7ea9801582990707bda66b1406fefaf', 'conv_hbikf236b2cu', '\x72b5f3fe82f39b7698d8cf1ae737cad3', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_5nzk3p4v6gld', '\xdc9f11a60ce6482458cf1aedb18761cf310dc4bac7a6cad6af21d7e4e428e68e', '\xbdc650a3bfd1286ac412c1393a1b7ffcf7ea9801582990707bda66b1406fefaf', '\xf78944bb7a77ef83c5fe213caa40e8b0395075bda6f76e83a9edfaec145316f4', 'conv_hbikf236b2cu', '\x26fe9fa886794e5d168289f3a272eb78', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_5nzk3p4v6gld', '\xb9201fa9a97d80330564102497b5507ed3fe85eeed7b08869995a66581358127', '\xf78944bb7a77ef83c5fe213caa40e8b0395075bda6f76e83a9edfaec145316f4', '\x8cd73a47dbb34b0f6ef23357ab88ca24658257941d90edb6e2483f0bcfeef7a3', 'conv_hbikf236b2cu', '\xe93864909255f1d0efddde28c50defae', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":3,"call":"call_5nzk3p4v6gld_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_5nzk3p4v6gld_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5nzk3p4v6gld', '\xe5c1ecd24063f61d198c442bddafa05f76b6ac7605eed97ac3798a87be6e234c', '\x8cd73a47dbb34b0f6ef23357ab88ca24658257941d90edb6e2483f0bcfeef7a3', '\xdf7f57563ba1333e2b78511cc827c8f2eae607222d5e84a16f4a46608b727921', 'conv_hbikf236b2cu', '\x13bb1f806971e0653a129da169dc6d3f', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_5nzk3p4v6gld', '\x19dfa3335be9c1c266ce1b7694e68ccef43ff48f521ca50dfc6dde8c92f3580e', '\xdf7f57563ba1333e2b78511cc827c8f2eae607222d5e84a16f4a46608b727921', '\x45e02e679fcca97b2772b46f8dc7ca5325e18a5fcc58dadada3bc4519c760f4b', 'conv_hbikf236b2cu', '\x8b6814e1d38e8d46a6956f140d8c3edc', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":5,"approval":"apr_5nzk3p4v6gld_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_5nzk3p4v6gld', '\x5c6bcd573b7588c8b11ebde780948fb52bb2c8667ec698f08515248695cc35b4', '\x45e02e679fcca97b2772b46f8dc7ca5325e18a5fcc58dadada3bc4519c760f4b', '\x582dc91b09e8baa9e35ba327447f3f136fb09cf45179d5a70d1ad019a4f4fc7e', 'conv_hbikf236b2cu', '\x0ccc85b0216c555c0f26b22722abb168', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_5nzk3p4v6gld', '\x60fe612efb3274507d35f6f5030a3c59897c96ef9aa49ee8e8b0cbf90c7be871', '\x582dc91b09e8baa9e35ba327447f3f136fb09cf45179d5a70d1ad019a4f4fc7e', '\xafbc7cfe766a0b3a63ff5a9b8a12e0532f4a1bad307a269c3d1f96e2d00b2519', 'conv_hbikf236b2cu', '\x05f7430f4816a9ae03c50e87ae063979', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":7,"call":"call_5nzk3p4v6gld_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1,"seen":{"amount":["reviewer"]}},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_5nzk3p4v6gld_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_5nzk3p4v6gld', '\x09c90ab3427a2c4a62b0e2dde8f9bda74801f92ea19322d4ffa574009a7a50f5', '\xafbc7cfe766a0b3a63ff5a9b8a12e0532f4a1bad307a269c3d1f96e2d00b2519', '\x5d9025dcba991b464ea1bfb1fa428bde1090b5773ffb6a1a3d9aa9a09f649b7b', 'conv_hbikf236b2cu', '\xa4396581c8f47f764fa0b1114a23f22a', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":8,"call":"call_5nzk3p4v6gld_1","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_5nzk3p4v6gld', '\x98ad3f705650a32d4a92635e28e64742ce36382115ae11a30d8359042459cb1b', '\x5d9025dcba991b464ea1bfb1fa428bde1090b5773ffb6a1a3d9aa9a09f649b7b', '\x3c66b4caf4c447eba9c14bea06697791e6ea9dec3b6939a8ddbc3f9245c2c6d1', 'conv_hbikf236b2cu', '\x6e546568a48f2ea16a021a53d6583002', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5nzk3p4v6gld', '\x313cc299a6c05ec34e5a0b61afb67ba198c97904882cac38dfa492798573bfb7', '\x3c66b4caf4c447eba9c14bea06697791e6ea9dec3b6939a8ddbc3f9245c2c6d1', '\xaec97f7a246c3fd26b1e29067f8405143c26cc276ca5729b3d16ebf7162e01d0', 'conv_hbikf236b2cu', '\x6d2026d53a2549f6c7de43082c650463', '{"conversation":"conv_hbikf236b2cu","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_hkoptdvbuxnu', '\xadb0ac0ee912e586177ea767bc764b9cde989ab66d4f2b191e64dc9882d2298e', '\xaec97f7a246c3fd26b1e29067f8405143c26cc276ca5729b3d16ebf7162e01d0', '\x66c9a9f9c62fcb2c04ba88c34d85578e848f9a7cf73e6eca09b1689da5ce1a9d', 'conv_tpmfre3ftfww', '\x281117d6450a77d364d0282ca63a9b19', '{"conversation":"conv_tpmfre3ftfww","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_hkoptdvbuxnu', '\xc870333d59f15eb0339d8f8ebc4544a3de0c1fae3dce2bfb7717493c93d3fc43', '\x66c9a9f9c62fcb2c04ba88c34d85578e848f9a7cf73e6eca09b1689da5ce1a9d', '\x15f9cd63613c3336afea04e16491df9f712d1782d0450fc7067eb3ab6122f5b2', 'conv_tpmfre3ftfww', '\x13c4a3f4cc432a4cef1423ea8c164795', '{"conversation":"conv_tpmfre3ftfww","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_hkoptdvbuxnu', '\xe58cfd9da7d29af8cf479caf18b384c32e1e37ea120147c39ea38c3cd022184e', '\x15f9cd63613c3336afea04e16491df9f712d1782d0450fc7067eb3ab6122f5b2', '\x368c0889bda3b25ec9bd764be0e1dd6eeb8a667e0d432350ddf57b6bf2faad17', 'conv_tpmfre3ftfww', '\xd4277d488c63cff7b32961cbb2e2726c', '{"conversation":"conv_tpmfre3ftfww","principal":"waiting","n":3,"call":"call_hkoptdvbuxnu_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_hkoptdvbuxnu_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_hkoptdvbuxnu', '\xd664aa1120b76214b7581212814473258849c6cab94e3178e6558d03b4dea8ba', '\x368c0889bda3b25ec9bd764be0e1dd6eeb8a667e0d432350ddf57b6bf2faad17', '\xc5a71eb158e245a83a6420cc0514e507ac63ed23566199c7c07687e83a47a45a', 'conv_tpmfre3ftfww', '\xf6ea8d6c8ca0c4fdb90be402e81cf019', '{"conversation":"conv_tpmfre3ftfww","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_ojpkgpp23sjo', '\xcce2237efe9d72d9948668ce5c75dedefcd3178f89e3e711bb015b7788e5d93f', '\xc5a71eb158e245a83a6420cc0514e507ac63ed23566199c7c07687e83a47a45a', '\xfd7b6b75960035440cdf77f2eb6a9c6f3270df5ef7d11e299a30bc5666f9b659', 'conv_qmrfhbhk7ojf', '\x739b33700cc749ba92ea89c22cd7aae7', '{"conversation":"conv_qmrfhbhk7ojf","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_ojpkgpp23sjo', '\x472fd953ca89f56e8b9940b37a9c818241c64596e44ea4f0dc35e46498f86312', '\xfd7b6b75960035440cdf77f2eb6a9c6f3270df5ef7d11e299a30bc5666f9b659', '\x331b31e66d3afdab4931b3f370490878615a97ae8a6f77fbffa12a40d7d02d6a', 'conv_qmrfhbhk7ojf', '\xc9a9d4a975ef900c31cc6719b04832ab', '{"conversation":"conv_qmrfhbhk7ojf","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_ojpkgpp23sjo', '\x66529cde1ce889660042cec0d36fa57fdd9294f44b717aeadb76be107cfe9a21', '\x331b31e66d3afdab4931b3f370490878615a97ae8a6f77fbffa12a40d7d02d6a', '\x84bda90225f35aa11db6fa8e0548815b20194dea1a823dab22e9273c3ca5bc1f', 'conv_qmrfhbhk7ojf', '\xbd9f9f47e30720b1b082ba8b6a1483cf', '{"conversation":"conv_qmrfhbhk7ojf","principal":"cancelled","n":3,"call":"call_ojpkgpp23sjo_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_ojpkgpp23sjo_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ojpkgpp23sjo', '\xb60ded2dc339e15f1e3c380ca2067250af0eb70360cbf76ffe9e927bd87188ce', '\x84bda90225f35aa11db6fa8e0548815b20194dea1a823dab22e9273c3ca5bc1f', '\x6faf78828cad1556e4a205da2525ab30bc585d0a47b3358ae7269fd0808ece3a', 'conv_qmrfhbhk7ojf', '\xb65bd81ed4f54db4414220c1ea8bd6a6', '{"conversation":"conv_qmrfhbhk7ojf","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ojpkgpp23sjo', '\x526e8b04f3577fa4b1ef3a4d9fc1e51a63dc7a6f79c9c3f37bcd651e937f6633', '\x6faf78828cad1556e4a205da2525ab30bc585d0a47b3358ae7269fd0808ece3a', '\x986bc2fb57415493f056ea2cef65a7bc1d7e8500d949f53ba2a75ad1a7fe9f48', 'conv_qmrfhbhk7ojf', '\x2e59955ad44c58ff69e4a2cdcb2891c5', '{"conversation":"conv_qmrfhbhk7ojf","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_jkxcuoagxlrw', '\x68ddff56a714468e2aee6dbbceebfcf6d0f7458e0707257aa7c825c197cd8aba', '\x986bc2fb57415493f056ea2cef65a7bc1d7e8500d949f53ba2a75ad1a7fe9f48', '\x8a5fe3844f7f7150fb905da1b066bde6e9eaca773a00f14abbea2f75edafe0d9', 'conv_qvlcw7dwl5ge', '\x4ed87f7f5a6f9681e77ce88f53d5aab6', '{"conversation":"conv_qvlcw7dwl5ge","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_jkxcuoagxlrw', '\xc447c8b6a050a91e4f0f492c168bef4f8e5e492147db19f8bc5b073bd0d565c4', '\x8a5fe3844f7f7150fb905da1b066bde6e9eaca773a00f14abbea2f75edafe0d9', '\x43b1c65445c4163621a006992a09f1d8850a118b2807aab91ad5761f3b4240e3', 'conv_qvlcw7dwl5ge', '\x7cd43591e83032ee65a0c1921e18e50f', '{"conversation":"conv_qvlcw7dwl5ge","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_jkxcuoagxlrw', '\xd2ec3850caf6b10946724643c46b35f2528cf62292b726b92ef8cfc218dc2a31', '\x43b1c65445c4163621a006992a09f1d8850a118b2807aab91ad5761f3b4240e3', '\xd9ce2c15bd005022e23eb71f65b646c0448370285c96f99361701892d00cf858', 'conv_qvlcw7dwl5ge', '\x4aa078eb68f2254b0eb2215a922f4954', '{"conversation":"conv_qvlcw7dwl5ge","principal":"locked","n":3,"call":"call_jkxcuoagxlrw_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_jkxcuoagxlrw', '\x0ae69f22689b7ee3ddbd537ba349da126d6cf485d3a5b96c97acf2ebbfa903e5', '\xd9ce2c15bd005022e23eb71f65b646c0448370285c96f99361701892d00cf858', '\xb31d486fec4acc90f698d19509dbde82c808a116f7dad08f29f0f501e6125c9c', 'conv_qvlcw7dwl5ge', '\x23f5bd27d71e5289d6baff7e91fa366f', '{"conversation":"conv_qvlcw7dwl5ge","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_jkxcuoagxlrw', '\xf1e4c4996c4400724e3f199ee6bdc6ac1ba977255f95d735b539def8f4415dca', '\xb31d486fec4acc90f698d19509dbde82c808a116f7dad08f29f0f501e6125c9c', '\xe217e0c3785f7ffe0cc46e8cf30b41593eb8a025cccc2881426a3844206a835d', 'conv_qvlcw7dwl5ge', '\xdc327c8f4377e9bce3fbb5e84c484ede', '{"conversation":"conv_qvlcw7dwl5ge","principal":"locked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_d4o6rwgdwpfe', '\x95de573e40cd1af4544ed744e3ee509f7ef42897ee1b3b6980b4874ffe3f5654', '\xe217e0c3785f7ffe0cc46e8cf30b41593eb8a025cccc2881426a3844206a835d', '\x958453dbdc436d848da85e076e54a5efb3b0d044b0177c26a55466acaf2861ac', 'conv_ixtjm2jjvkyu', '\x597d016bdadf13ff6ad5bc87246bea72', '{"conversation":"conv_ixtjm2jjvkyu","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_d4o6rwgdwpfe', '\xe45191fd0bb0a73ec9ef034b49deb16c8d63dc0b00d784c1186ea5863e0bf87a', '\x958453dbdc436d848da85e076e54a5efb3b0d044b0177c26a55466acaf2861ac', '\xf611af77e0c9be8c4feb31c3da8f41ca6aef724097c17facd13c76c1c2f6763e', 'conv_ixtjm2jjvkyu', '\xf37a22004e93555bda55558ea2dacb85', '{"conversation":"conv_ixtjm2jjvkyu","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_d4o6rwgdwpfe', '\xcd0843b636d56b22043cbf4ba7b1f770425ef8fb7709a29ab729a35171140cef', '\xf611af77e0c9be8c4feb31c3da8f41ca6aef724097c17facd13c76c1c2f6763e', '\x65bdabe7203cf6fbe93ccace40a71cfaf4e238d8bc6844426143413bb2503341', 'conv_ixtjm2jjvkyu', '\x6776ca129ec12751c4766d805a535b34', '{"conversation":"conv_ixtjm2jjvkyu","principal":"unlocked","n":3,"call":"call_d4o6rwgdwpfe_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_d4o6rwgdwpfe', '\x25a73de8d81d50ba484e1638b2cfa8b0a7cba8a3fd2678a22c19eb84281133a8', '\x65bdabe7203cf6fbe93ccace40a71cfaf4e238d8bc6844426143413bb2503341', '\x55d756c600e78eaa13b732d35969641459b0e67aa405a8e0251085b3aa4107cd', 'conv_ixtjm2jjvkyu', '\x8e5815379adca9bddb5300ebf1cea1c3', '{"conversation":"conv_ixtjm2jjvkyu","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_d4o6rwgdwpfe', '\x6fbecf923ed98415df059f6d639a4c67ccd50f0adce83c8d46b26e00cd5b11cb', '\x55d756c600e78eaa13b732d35969641459b0e67aa405a8e0251085b3aa4107cd', '\x3f85c6e57c878fbba70db5507b3ccbb92dcf9fa218d738e6d9eb7d53445e6ff6', 'conv_ixtjm2jjvkyu', '\x1177a4038c18952cd74e09a3215f64c0', '{"conversation":"conv_ixtjm2jjvkyu","principal":"unlocked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_k35a7db7qevc', '\xccf4d50a39cf2a6076f195e1d7f8d504f097ac94e46884140864fd4360f5677e', '\x3f85c6e57c878fbba70db5507b3ccbb92dcf9fa218d738e6d9eb7d53445e6ff6', '\xa296c34d5a88e462cbc53c63534a396e3a81799cdd22e7dd39e730264920e403', 'conv_otr74jdvayh4', '\xb8a147632dfb63bd64d2361d500f966c', '{"conversation":"conv_otr74jdvayh4","principal":"asked","n":1,"agent":"shop","turn":1,"caller":{"id":"asked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_k35a7db7qevc', '\x884931aad1d8d3c2c965cfe626145b7d5398e98920f904f8a6d2abf06f061673', '\xa296c34d5a88e462cbc53c63534a396e3a81799cdd22e7dd39e730264920e403', '\xbb95f685d93f4bfb8761998791c2e04d6b88e9b81b8fc9a5466d03ce1a21da65', 'conv_otr74jdvayh4', '\x428a8fe1eb562e8d8c7fc3fd2aa0d9e0', '{"conversation":"conv_otr74jdvayh4","principal":"asked","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_k35a7db7qevc', '\x284aeabaf3e7ab1a7aca6c62c5ddb6222d47c5b7234e3369f3d9a04b23a14e66', '\xbb95f685d93f4bfb8761998791c2e04d6b88e9b81b8fc9a5466d03ce1a21da65', '\x6f742308d5d6bc018c3625cbbe124534a6249fd0b705977a8a7dc953d3cd4c60', 'conv_otr74jdvayh4', '\xf29e79d2be8c75af5b18f5911fe27e98', '{"conversation":"conv_otr74jdvayh4","principal":"asked","n":3,"call":"call_k35a7db7qevc_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"asked","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_k35a7db7qevc_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_k35a7db7qevc', '\x0c9236e8e7fdc0b5258cb67b2046644eb35205cdaae1a57bddbd0976a1c19a17', '\x6f742308d5d6bc018c3625cbbe124534a6249fd0b705977a8a7dc953d3cd4c60', '\x6b47dee1ad0ac6e199e3cd48cb640903b97e05b27129332a519b3eb84f92537c', 'conv_otr74jdvayh4', '\x11c0f96eba56e0beb56ecf9c769c2c71', '{"conversation":"conv_otr74jdvayh4","principal":"asked","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'started', 'run_5i6jhkwetewa', '\x04528409eceb9b995b045bf23074f86c9afddcd6c91eaefa16bc79b619ab04c8', '\x6b47dee1ad0ac6e199e3cd48cb640903b97e05b27129332a519b3eb84f92537c', '\xeefdb8eb745b103684d0d76319bbea770988826c98f1cc1ed6db72300fbb209b', 'conv_3utj3vukqlc5', '\xf93ec752b2754b10f927afed17ae2f4d', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":1,"agent":"shop","turn":1,"caller":{"id":"confirmed","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'replied', 'run_5i6jhkwetewa', '\x437e557b6f59c8a8a9d58f92c740eded6532ea9c7cb2f1e89c689c50ea4719b0', '\xeefdb8eb745b103684d0d76319bbea770988826c98f1cc1ed6db72300fbb209b', '\x142aa422800001ef2855f307ddc51c133b1b04e0d66876a005ad5d26c5ba208b', 'conv_3utj3vukqlc5', '\xd2da90b0941a882953d7a3620947f954', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_5i6jhkwetewa', '\x7c94e3e28c3d0ce4abf2c482777c3e32df97f57604d10975563640d02748e038', '\x142aa422800001ef2855f307ddc51c133b1b04e0d66876a005ad5d26c5ba208b', '\x3ba43d18107e745121da47d120a65bf50530dbbf612cf6671cef68e245282b99', 'conv_3utj3vukqlc5', '\x03af281f314f3ee1a67a82a9f62787fe', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":3,"call":"call_5i6jhkwetewa_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_5i6jhkwetewa_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5i6jhkwetewa', '\x2d84770498628ec44de44924df9553eb8462608c43c0b222e37d9d97eef8ce66', '\x3ba43d18107e745121da47d120a65bf50530dbbf612cf6671cef68e245282b99', '\x53abeae56f0bba63efac1d1a6b4910d6193ed82d32cdd78479e58c2de9aed4ee', 'conv_3utj3vukqlc5', '\xae9cfaaf7c5484715f4ce2aac0d6ec0c', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_5i6jhkwetewa', '\x762b6d23cd83a92badb2cd23a60bc8a87d7e97befcf3619dece634fe95ddf5ad', '\x53abeae56f0bba63efac1d1a6b4910d6193ed82d32cdd78479e58c2de9aed4ee', '\xd96471b9f3d047c82923cc23f9dd15287ad63f5ae3c8335deca94ae9a88c5984', 'conv_3utj3vukqlc5', '\x11618eab76c094c972acb701eec2ce77', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":5,"approval":"apr_5i6jhkwetewa_1","answer":"approved","by":"confirmed","verified":true,"as_user":true,"message":"yes"}');
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'resumed', 'run_5i6jhkwetewa', '\x86f04f16e5bd4e27066a62677508135bc6edf433790882394d693f4f33e6a463', '\xd96471b9f3d047c82923cc23f9dd15287ad63f5ae3c8335deca94ae9a88c5984', '\xee439710ac772f31f1c7a1ed42cd437c8396c0a72aeb555aa7207641f4c6495f', 'conv_3utj3vukqlc5', '\xfef7e82c264281f80ebb5b605d8d221f', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":6}');
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'decided', 'run_5i6jhkwetewa', '\xc62fdb63bd8a24c9e0e4debb424976e7d63e3aa5f99d8ce2075fcceaefa9bbcd', '\xee439710ac772f31f1c7a1ed42cd437c8396c0a72aeb555aa7207641f4c6495f', '\xb68cc48e4c2b35e9da8f136954b3e78e2bf0671be0fefba6663ee2017556e7d9', 'conv_3utj3vukqlc5', '\x1af9e53e768ada9499754b91c45a7073', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":7,"call":"call_5i6jhkwetewa_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"C1","args":{},"asks":[{"rule":"C1"}],"says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","approved":"apr_5i6jhkwetewa_1"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'finished', 'run_5i6jhkwetewa', '\x9d64da32f9130b30fa1d004f699666127d9c068a6f07ffacbfc372acfcb87f94', '\xb68cc48e4c2b35e9da8f136954b3e78e2bf0671be0fefba6663ee2017556e7d9', '\x67664bef31c8a201553e00f581dd207da6bc70d786eee5ab95d9e6512908fc91', 'conv_3utj3vukqlc5', '\x8e2ccf6a39759bb07961e6b4411fec4d', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":8,"call":"call_5i6jhkwetewa_1","status":"executed","result":{},"taints":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'replied', 'run_5i6jhkwetewa', '\x51ac1d48b13183f08fd35732e11c71645572d9ce85368482dab0081290aaeaad', '\x67664bef31c8a201553e00f581dd207da6bc70d786eee5ab95d9e6512908fc91', '\x9b32afd1e0d05876bddae0f1959bd0ae46e32afd357bd6f7dfe9f1a0b8dda178', 'conv_3utj3vukqlc5', '\x19d0929c53b6bbb5828c89de07b3c84a', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":9,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5i6jhkwetewa', '\x29dd6e18d9904a28e949204c99daa009fa2ed5943c8e3b99d03242ca69efbfea', '\x9b32afd1e0d05876bddae0f1959bd0ae46e32afd357bd6f7dfe9f1a0b8dda178', '\x3a90ab1480d06c445ecacb24b2ca7d18b3422f93d0e0c3ff660c5ee4e4bfc639', 'conv_3utj3vukqlc5', '\xfc249e71fbae9436f1b42927504251e2', '{"conversation":"conv_3utj3vukqlc5","principal":"confirmed","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'started', 'run_wwpvzmqibjiw', '\x03a1c96266a39c080b915a527911aeabd266bbe768a9eea9472717528f42dd74', '\x3a90ab1480d06c445ecacb24b2ca7d18b3422f93d0e0c3ff660c5ee4e4bfc639', '\x79aed91d2377e7534bab837819bcb15caa4db2f741e4b367cbcd50a5126d46d2', 'conv_osryp5fo6twv', '\x7d7a95f678b66ad41182bd1af731b232', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":1,"agent":"shop","turn":1,"caller":{"id":"withdrawn","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'replied', 'run_wwpvzmqibjiw', '\x3fd33691eab2c606ba7643afb0aa93eebf722749c0feec5d69a5d52e6fbb69f2', '\x79aed91d2377e7534bab837819bcb15caa4db2f741e4b367cbcd50a5126d46d2', '\x4320f310b331d01afb76e1d1dd9652d354e97b6277d896ad83a2ef0caa6da204', 'conv_osryp5fo6twv', '\xd652b27de5dfd0002c06b9c570b50114', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'decided', 'run_wwpvzmqibjiw', '\xedf90a07ccb8e5b6592e5d69190bbc77f69e6a1b1c44cb0ed682ac1b1459fb32', '\x4320f310b331d01afb76e1d1dd9652d354e97b6277d896ad83a2ef0caa6da204', '\x80444ba72e66ed699677654c3ce177257fea836984d98307edcaedd267984f8f', 'conv_osryp5fo6twv', '\x6e541a04145648b26fa0e3ad7cfbbf13', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":3,"call":"call_wwpvzmqibjiw_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"withdrawn","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_wwpvzmqibjiw_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'stopped', 'run_wwpvzmqibjiw', '\xe3c7a5c4894b704e617156dd8e7f50753b07fde5646628056893b38115aa39f6', '\x80444ba72e66ed699677654c3ce177257fea836984d98307edcaedd267984f8f', '\x9d1aafb3fb94fc61f9a908faf5d78f6e8d9ed453b26dab1ed858a376332c901e', 'conv_osryp5fo6twv', '\xd6681a520d9b328fa53d45d32624af3e', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_wwpvzmqibjiw', '\xf15e45915a35031bf9dc926fea0e453354ef0606a0d046cf2dd18122507ccfb8', '\x9d1aafb3fb94fc61f9a908faf5d78f6e8d9ed453b26dab1ed858a376332c901e', '\x2819a07e7a888cfe1780c08f392e137a65902b34498c0f517610f4efc85b9541', 'conv_osryp5fo6twv', '\xc59c4c0d1dd6aa9266221f8606fd3188', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":5,"approval":"apr_wwpvzmqibjiw_1","answer":"withdrawn","by":"withdrawn","verified":true,"as_user":true}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:00.000Z', 'stopped', 'run_wwpvzmqibjiw', '\x64cd03fadf229edf299895d206f053073ac138e693e72c6dd403a23342f3df1d', '\x2819a07e7a888cfe1780c08f392e137a65902b34498c0f517610f4efc85b9541', '\xfdff3f6f16b194c30ebf0dc51fddb086825264fac65c5143b58216e949200801', 'conv_osryp5fo6twv', '\xc248034cab30a4de864e71a7799f9613', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":6,"reason":"cancelled","detail":"The user did not confirm, and went on to something else. Nothing more will start.","by":"withdrawn"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:00.000Z', 'started', 'run_syjinkowlvs5', '\x8ccc9d9d7f0071ba641e6f8bd5e206f091f2af2de773170142b484ea84d4cc6a', '\xfdff3f6f16b194c30ebf0dc51fddb086825264fac65c5143b58216e949200801', '\xc25ada2863773f1cc6b32586f39e7cf446b06275bf2bb3444041b03fe363ed94', 'conv_osryp5fo6twv', '\xa0aa86472598df4894c63af06032cfd5', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":7,"agent":"shop","turn":2,"caller":{"id":"withdrawn","verified":true},"message":"Let me think.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:00.000Z', 'replied', 'run_syjinkowlvs5', '\xa57277d3028ad76a39d53a09fbf69804e599b4141d00e3dae84f0b366c682e2d', '\xc25ada2863773f1cc6b32586f39e7cf446b06275bf2bb3444041b03fe363ed94', '\xca3cab484e04c88236d01f5f02d47c73e42c052b7a09f3303118cafdfa300e12', 'conv_osryp5fo6twv', '\x1a122b02b190466a969c3ab156af9993', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":8,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:00.000Z', 'stopped', 'run_syjinkowlvs5', '\x0f1cbba248ae9f5ca6a87c1b0957e4159c105bb5fad1b6e4a604d59335a05ad1', '\xca3cab484e04c88236d01f5f02d47c73e42c052b7a09f3303118cafdfa300e12', '\xe1568c4e84c578fa201a5d50537b96d3fc9b8ec20cbfb6dc57d8b3906b9f534d', 'conv_osryp5fo6twv', '\xf4f8433509f4d81bc4b51457fb13ae85', '{"conversation":"conv_osryp5fo6twv","principal":"withdrawn","n":9,"reason":"answered"}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:00.000Z', 'started', 'run_ly4rqsao7g7w', '\x16f296a7aa9987b1e2e87e0956a7e536fb5d32c8c77cf847b225571d2b1e970c', '\xe1568c4e84c578fa201a5d50537b96d3fc9b8ec20cbfb6dc57d8b3906b9f534d', '\xe3ef9d075d1a36582272344a8290a59144f460ff2f64ce82803f999b03aa9fd4', '', NULL, NULL);
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:00.000Z', 'replied', 'run_ly4rqsao7g7w', '\xecc6ff04343dd99bb134442fc660088ecdc29c19e78b7898721aa3deb6b1754c', '\xe3ef9d075d1a36582272344a8290a59144f460ff2f64ce82803f999b03aa9fd4', '\x8a77cee7307121f3c75e6808b2082e89262505e93a479396830977cd1545cde7', '', NULL, NULL);
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:00.000Z', 'decided', 'run_ly4rqsao7g7w', '\xcf05d9803fb44fa115b95b30fea694b61037be18fd2b8bbb74177eb00fd3f393', '\x8a77cee7307121f3c75e6808b2082e89262505e93a479396830977cd1545cde7', '\x634a0d6a3ce1af050947c44b92a088f1e10ca6a6c401f7f6571b45e64f4744cc', '', NULL, NULL);
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ly4rqsao7g7w', '\x26645d6916bd72ceac93264f652391bc6d26e152cf7837003efa73e5ccd17bd6', '\x634a0d6a3ce1af050947c44b92a088f1e10ca6a6c401f7f6571b45e64f4744cc', '\x59eee83549078d7e47d65eaef3777e64da4c10d45333b906285e9cd7163d2c3b', '', NULL, NULL);
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_ly4rqsao7g7w', '\x2efa1cbb5589ee1e15eab96935a600ec3335e410eda2cc6cbe26d60afbe79be0', '\x59eee83549078d7e47d65eaef3777e64da4c10d45333b906285e9cd7163d2c3b', '\x45322f253fafbc4cd4e55e3e5f52f201c3f5461f4493434951eb754b1b7a0d89', '', NULL, NULL);
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:00.000Z', 'resumed', 'run_ly4rqsao7g7w', '\xdbc743e4144c0aacee0bb377fd57afa43a3b62c803e433dfa074806b88a0d0cd', '\x45322f253fafbc4cd4e55e3e5f52f201c3f5461f4493434951eb754b1b7a0d89', '\x5d37406dc69273a955f747613cdd4e26ae2bdb999593332e8484cad5c608437f', '', NULL, NULL);
INSERT INTO bridle.events VALUES (67, '2000-01-01T00:00:00.000Z', 'decided', 'run_ly4rqsao7g7w', '\x4f8eadd0b2a5090f7eaf496b40edd973b07b7864491e434027ab1d72ed72c031', '\x5d37406dc69273a955f747613cdd4e26ae2bdb999593332e8484cad5c608437f', '\x2ba23f4e3356739f0becbf375fe6739ff43959d0dc4a1af38690f24e17636987', '', NULL, NULL);
INSERT INTO bridle.events VALUES (68, '2000-01-01T00:00:00.000Z', 'finished', 'run_ly4rqsao7g7w', '\x248ad630f0c425b3c56d8680aff88ca77bef68e88a9e047741a2db4eb0bfb6ac', '\x2ba23f4e3356739f0becbf375fe6739ff43959d0dc4a1af38690f24e17636987', '\x358d45c5222add0be81f531ebe6530ed774e0833396547a9a2ac22e332e2e5f1', '', NULL, NULL);
INSERT INTO bridle.events VALUES (69, '2000-01-01T00:00:00.000Z', 'replied', 'run_ly4rqsao7g7w', '\xcdc7ca8ac2befad7ece583c94f26c95d97e1d4a821392a829117e5703dc13b9b', '\x358d45c5222add0be81f531ebe6530ed774e0833396547a9a2ac22e332e2e5f1', '\x8a6bcab607489f3333f50ac1d1a4b3e1ef1c836e63aecff3e2f9a918017d6f16', '', NULL, NULL);
INSERT INTO bridle.events VALUES (70, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ly4rqsao7g7w', '\xb21a650b1818ad17e87e5f4c1e4b02023cb3e504258272301d4aee951a0b5518', '\x8a6bcab607489f3333f50ac1d1a4b3e1ef1c836e63aecff3e2f9a918017d6f16', '\x2c2c2d000a160407395933b3f1d317736314f8fd44fa06d98b42eb465c493356', '', NULL, NULL);
INSERT INTO bridle.events VALUES (71, '2000-01-01T00:00:00.000Z', 'started', 'run_h6qnudnqgi3x', '\x4010c329aea3de8482e5b9365d1fd881af395cce1665bb954b7b7fcfa5b40c5d', '\x2c2c2d000a160407395933b3f1d317736314f8fd44fa06d98b42eb465c493356', '\x0d48ec91720d2d2ad18aa1c264767bffceb93aa0b043b65d1e267fc7e817f3df', 'conv_v2fsiobv67oy', '\xd4be20af35dfbcb2bae3aeb3a619380e', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (72, '2000-01-01T00:00:00.000Z', 'replied', 'run_h6qnudnqgi3x', '\x045feef46d902d56f64070b2493d0d6ad54351f24e1af64b8b71563b87402415', '\x0d48ec91720d2d2ad18aa1c264767bffceb93aa0b043b65d1e267fc7e817f3df', '\x0e8cad6eba299ba6b8f090a085ff67c0fe07d69a213c80becf9cfa28aaeb103f', 'conv_v2fsiobv67oy', '\x5adc1fa5f7b953172ab8ca38409fb498', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (73, '2000-01-01T00:00:00.000Z', 'decided', 'run_h6qnudnqgi3x', '\xe502127877f90735e224427e9278b882ed1b266a3032d834c0440bce0eb0792a', '\x0e8cad6eba299ba6b8f090a085ff67c0fe07d69a213c80becf9cfa28aaeb103f', '\xb257e38cd1fe083c3603bce60903be65ddf0b1839fff5a154c44acade2b26c69', 'conv_v2fsiobv67oy', '\xa42be07018fa62c2081ceb94249685b4', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":3,"call":"call_h6qnudnqgi3x_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (74, '2000-01-01T00:00:00.000Z', 'finished', 'run_h6qnudnqgi3x', '\x09ab404acc98add61acaf7e2019f1c76b06146840d1d0be0caa1e9f475a75aee', '\xb257e38cd1fe083c3603bce60903be65ddf0b1839fff5a154c44acade2b26c69', '\xbdf34f1b276bb63761f1889be788b35c2c22e4e7620ab64316da83dd7da3b747', 'conv_v2fsiobv67oy', '\xd7b2f6ad53212b935761b1b1ca00cb8a', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":4,"call":"call_h6qnudnqgi3x_1","status":"in_doubt","error":"timed out","trusted":true}');
INSERT INTO bridle.events VALUES (75, '2000-01-01T00:00:00.000Z', 'stopped', 'run_h6qnudnqgi3x', '\xf657d0fcd7b0e3d9b81a20c4c26c571e96a49f99bca696208e08a7d031ce1fd8', '\xbdf34f1b276bb63761f1889be788b35c2c22e4e7620ab64316da83dd7da3b747', '\xfdaf77689a3c7143ed7e21462de0c5b1006ca63a53a75cbd077c33f0cf9e751d', 'conv_v2fsiobv67oy', '\xc1632205c23a8be5ab2c580b038b385b', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_h6qnudnqgi3x_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (76, '2000-01-01T00:00:00.000Z', 'started', 'run_dw3pbgrwleth', '\xbf1af8af2a02178c7504672a2fd448b580beed5636ab3d154b78389bebf47c44', '\xfdaf77689a3c7143ed7e21462de0c5b1006ca63a53a75cbd077c33f0cf9e751d', '\xf93d8be079c61ef4b0f1b092107ab449eb0ef6e31a38bc5c4e4cbe5b06ed777c', 'conv_ljh5fq42ck6t', '\xbe06e87c6a57d772baace7f4a6df2b7c', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (77, '2000-01-01T00:00:00.000Z', 'replied', 'run_dw3pbgrwleth', '\x59509ea705e7e708b7a16fca52ae8d0c8b744ad5f7085a05974236150ad947c9', '\xf93d8be079c61ef4b0f1b092107ab449eb0ef6e31a38bc5c4e4cbe5b06ed777c', '\x1a2d8e0a9edc2b7c77de9d4c90d9f913cc339a3602c27a2892a893ac29fb5fd5', 'conv_ljh5fq42ck6t', '\xdad3b2562b66b0598397637ef0e3ad44', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (78, '2000-01-01T00:00:00.000Z', 'decided', 'run_dw3pbgrwleth', '\x0cbb8ed13046c031e298a2f54fe7fa25d1e1818617f683c6750007264f156215', '\x1a2d8e0a9edc2b7c77de9d4c90d9f913cc339a3602c27a2892a893ac29fb5fd5', '\x8c185d76576672d883290fa143f76e0360c8c1003047418a762f7f547ddd2677', 'conv_ljh5fq42ck6t', '\x38a80b369a7ea5458df15ce1fb5ab193', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":3,"call":"call_dw3pbgrwleth_1","tool":"mail","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (79, '2000-01-01T00:00:00.200Z', 'retried', 'run_dw3pbgrwleth', '\x68a08e5224a24e40e4d88d9a94f4b2c14dc6340c08be202ecb9107deb42e12d3', '\x8c185d76576672d883290fa143f76e0360c8c1003047418a762f7f547ddd2677', '\xa4b0600eb753525dd840805269999c52b6841620f22803a2fda8e3351727dfea', 'conv_ljh5fq42ck6t', '\xe85a98657d883d6ab672adf092248072', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":4,"call":"call_dw3pbgrwleth_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (80, '2000-01-01T00:00:01.200Z', 'retried', 'run_dw3pbgrwleth', '\xf97b5a802fd4e5770bf8d84493eff5bf54bb0af7d4157282e408164db4eb853f', '\xa4b0600eb753525dd840805269999c52b6841620f22803a2fda8e3351727dfea', '\xed9425372aca6d2652efc94f510f700a1e565f2034f101533aa79405748338fe', 'conv_ljh5fq42ck6t', '\x83506880a00ed857ca1af0a493e254ae', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":5,"call":"call_dw3pbgrwleth_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (81, '2000-01-01T00:00:01.200Z', 'finished', 'run_dw3pbgrwleth', '\x4c30ff6b93c41ef78a9e86b8930474d33894c79010882d48b4eccad072b9dfda', '\xed9425372aca6d2652efc94f510f700a1e565f2034f101533aa79405748338fe', '\x0fe8f7d7fbdd92e415cbeeac81adf49d2a455807489730373e093b230d2c3458', 'conv_ljh5fq42ck6t', '\x137df30ef4c199071e617d9baeac62a0', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":6,"call":"call_dw3pbgrwleth_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (82, '2000-01-01T00:00:01.200Z', 'stopped', 'run_dw3pbgrwleth', '\x1a4c9c49101d7a67c3e423fb966a43d9a33d05e00e8dec9e16afef3c7dd279b2', '\x0fe8f7d7fbdd92e415cbeeac81adf49d2a455807489730373e093b230d2c3458', '\xa2d6e7593cd0ce4921cc57ea2c231ac295b203199d0d2cd215d8de08a723886c', 'conv_ljh5fq42ck6t', '\x05a07aa799fc2998e584738621e3b12d', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_dw3pbgrwleth_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (83, '2000-01-01T00:00:01.200Z', 'resolved', 'run_dw3pbgrwleth', '\xdf7e12740024c87feb493edeb39077e6d43974eedb80c8adaef7505f7e696cb4', '\xa2d6e7593cd0ce4921cc57ea2c231ac295b203199d0d2cd215d8de08a723886c', '\xd01076a44742713c399197904e7bbc023a705ebde83576769d7882ee31f01859', 'conv_ljh5fq42ck6t', '\xad2d7f1e1b304b0efe77184404833e08', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":8,"call":"call_dw3pbgrwleth_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (84, '2000-01-01T00:00:01.200Z', 'resumed', 'run_dw3pbgrwleth', '\xa215241d2762638410aa0f89e8a3839ce17b4863439a9c66474413082ebfee05', '\xd01076a44742713c399197904e7bbc023a705ebde83576769d7882ee31f01859', '\xc4829abaa4c2c241d847ee459e2862feffabd34fe90fb6dd02145f1b3af7519d', 'conv_ljh5fq42ck6t', '\x980e243ebfb68bbf739052cb3a9f5342', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (85, '2000-01-01T00:00:01.200Z', 'replied', 'run_dw3pbgrwleth', '\x6f5a3d1dec6869c7c450c739cc7233bb31bb427d44c3e99244134b5abeca3cbc', '\xc4829abaa4c2c241d847ee459e2862feffabd34fe90fb6dd02145f1b3af7519d', '\x48cf8d0d00cd05785cc495ee9db698aa938ece56ff5a0ca401803b3cb95a2b89', 'conv_ljh5fq42ck6t', '\x8825673371ba6e12c137215edb7b6f01', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (86, '2000-01-01T00:00:01.200Z', 'stopped', 'run_dw3pbgrwleth', '\x1d7feff956544696c3f82308bd1195cf15dceac287df8887c7dcc7ceb55024b8', '\x48cf8d0d00cd05785cc495ee9db698aa938ece56ff5a0ca401803b3cb95a2b89', '\xd46ca126ee831e84182bb92956032a89d60cda7bab7e2d1bd2dd7961fc41a272', 'conv_ljh5fq42ck6t', '\x017c6471a020bc9005ae694aa1f7795d', '{"conversation":"conv_ljh5fq42ck6t","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (87, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\x48e07f49bbfbfb162ab62404906524a056f1060ec8cb1c7d26071402e3598a33', '\xd46ca126ee831e84182bb92956032a89d60cda7bab7e2d1bd2dd7961fc41a272', '\x4780c31e79dc65d4efb57d5501c5ecf283d3a42597917e66b448b4fa85438c27', '5dbd7c08b1b002c31e7cd18c5e35c897', '\x0bb5e04b38a727bb6dc9ddb15f38b9df', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (88, '2000-01-01T00:00:01.200Z', 'erased', '', '\x727a0fe28c9276621aa4c111f440f119bd5756e7a83cd1ae41e2ca28f49308ad', '\x4780c31e79dc65d4efb57d5501c5ecf283d3a42597917e66b448b4fa85438c27', '\x26285ef49821e043bbad0c092bc243cf208d705e0942979a96885aa642471b13', '', '\x247ad84e0b009581f984fb98248687c6', '{"erased":[[61,70]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (89, '2000-01-01T00:00:01.200Z', 'paused', '', '\x8578bd593acaca70b4578eb42bbb9cca4755f28119b7618167fd14991167644b', '\x26285ef49821e043bbad0c092bc243cf208d705e0942979a96885aa642471b13', '\x78a09e9fa50cbc2b76a554d6c2a4fb6b13cc3eefd01f7c1913d30910108057df', '', '\x52655e9de48e6906817099a860922818', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (90, '2000-01-01T00:00:01.200Z', 'started', 'run_uskgbjhcqzki', '\x1b120e1cb1ea9a532259f4562e7b4526c5b8e0664fb60697614238004144bf84', '\x78a09e9fa50cbc2b76a554d6c2a4fb6b13cc3eefd01f7c1913d30910108057df', '\x2a5f8316f64da440098d0e3c8ca6181e6f01df7fb2730137e9b0d7f5305abff3', 'conv_loootwhir3zd', '\x7577273a6ad9f11ad2cc3c0c2eac0517', '{"conversation":"conv_loootwhir3zd","principal":"held","n":1,"agent":"shop","turn":1,"caller":{"id":"held","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (91, '2000-01-01T00:00:01.200Z', 'replied', 'run_uskgbjhcqzki', '\x1cf9ba451c7f082035fe3aaec479e11830c79a34c1b4e063c931db639c1812db', '\x2a5f8316f64da440098d0e3c8ca6181e6f01df7fb2730137e9b0d7f5305abff3', '\xc4a5d7eec95b85a2ad4590019c449131c7afb2d5bfbf44d9ef050bcef200b6c6', 'conv_loootwhir3zd', '\xe23c5f514195c8157fd882258ddd1fce', '{"conversation":"conv_loootwhir3zd","principal":"held","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (92, '2000-01-01T00:00:01.200Z', 'decided', 'run_uskgbjhcqzki', '\xd743e38963274d1193438fd7c24c012dbb85a0b58a35bbb520acaa48e82c61cb', '\xc4a5d7eec95b85a2ad4590019c449131c7afb2d5bfbf44d9ef050bcef200b6c6', '\x2fa0859bcb24c0de00a3eea9d8499ae7af30a71143728b88e933f70977236f02', 'conv_loootwhir3zd', '\xc736f476c27d88e924aa8abc602ca50e', '{"conversation":"conv_loootwhir3zd","principal":"held","n":3,"call":"call_uskgbjhcqzki_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:01.2Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"held","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"held","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_uskgbjhcqzki_1","expires":"2000-01-04T00:00:01.2Z"}');
INSERT INTO bridle.events VALUES (93, '2000-01-01T00:00:01.200Z', 'stopped', 'run_uskgbjhcqzki', '\x9f42cbeb260d9f7adbb140664970a3be04cdaaa31e5ac372109cac6144e44f15', '\x2fa0859bcb24c0de00a3eea9d8499ae7af30a71143728b88e933f70977236f02', '\xfb2b41111eeb31e58727c1a22bf5305d6d2932ddd1861f6607abe0f995725cb3', 'conv_loootwhir3zd', '\x5010edb2e1816c1a71d83fb65f96ce39', '{"conversation":"conv_loootwhir3zd","principal":"held","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (94, '2000-01-01T00:00:01.200Z', 'restored', '', '\x563b2fbe9159e8143ef109d9b6abbb06747fd93da4da87932ee4c8851d2f6762', '\xfb2b41111eeb31e58727c1a22bf5305d6d2932ddd1861f6607abe0f995725cb3', '\x66a4e4f278018b05c006c4b0963e7d4bd513031cbceb24a9e93b7c3cf0edb39e', '', '\x04e384d044b1f4fa7637be8127c99f7e', '{"cause":"A person said so.","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (95, '2000-01-01T00:00:01.200Z', 'stopped', 'run_hkoptdvbuxnu', '\x375740fccb47313e06a4869c0b4af050f50822efeed4fca6a9021e06efa9e001', '\x66a4e4f278018b05c006c4b0963e7d4bd513031cbceb24a9e93b7c3cf0edb39e', '\xed861b22f1b350d1181c1367361e1b2336cb8562bb03d971b7ae9995c27571c3', 'conv_tpmfre3ftfww', '\x7b21359013adb7ff9860308aa01ed658', '{"conversation":"conv_tpmfre3ftfww","principal":"waiting","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (96, '2000-01-01T00:00:01.200Z', 'stopped', 'run_k35a7db7qevc', '\x8fafeee97541a95f894036c600ce7277a121d0e5bcce5155c6b0125c8fcde479', '\xed861b22f1b350d1181c1367361e1b2336cb8562bb03d971b7ae9995c27571c3', '\x2fc352b2b55a8065fe739cf866511238c73fa96122c989647825c5171dc15757', 'conv_otr74jdvayh4', '\x20b389a02cbacca5b03c182284ac3609', '{"conversation":"conv_otr74jdvayh4","principal":"asked","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (97, '2000-01-01T00:00:01.200Z', 'stopped', 'run_h6qnudnqgi3x', '\x277e228bf19ad014fcc88017f77b2e75b06fa933f63674edb4b7dbd1db9cdf68', '\x2fc352b2b55a8065fe739cf866511238c73fa96122c989647825c5171dc15757', '\x755a13a1de90d61e9fc1489555bb6708b51568be4fc9fbaf939dbf892b521bed', 'conv_v2fsiobv67oy', '\x8e1dc5149838de134fa8ee8703d26e62', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":6,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (98, '2000-01-01T00:00:01.200Z', 'stopped', 'run_uskgbjhcqzki', '\xfc0cb57380c70a61bc95da9ff418e44126812694ef6dbaeb46bd2b5f4ce38db6', '\x755a13a1de90d61e9fc1489555bb6708b51568be4fc9fbaf939dbf892b521bed', '\x48a979c676c4f3fe378753ed59b518d2667a30c8b27dcb79485af1fc0adbf09e', 'conv_loootwhir3zd', '\x8f85412447417ad7e53c7300be4d9830', '{"conversation":"conv_loootwhir3zd","principal":"held","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (99, '2000-01-01T00:00:01.200Z', 'released', 'run_hkoptdvbuxnu', '\x9a4ceda41ee85f301126e848f32d19a76a1a4754868af78ed4d46d108e549f0d', '\x48a979c676c4f3fe378753ed59b518d2667a30c8b27dcb79485af1fc0adbf09e', '\xce17387dd2ec5421df797203c8a169ea44c343d9de0a186bbbd8f95a4925f011', 'conv_tpmfre3ftfww', '\x2e01dbefa56e8f9d9274a2b979796759', '{"conversation":"conv_tpmfre3ftfww","principal":"waiting","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (100, '2000-01-01T00:00:01.200Z', 'stopped', 'run_hkoptdvbuxnu', '\x707a771e2bc4523848a24e4a7f630cea8701ac63e59a87453b56ab68c97e264d', '\xce17387dd2ec5421df797203c8a169ea44c343d9de0a186bbbd8f95a4925f011', '\xf04e5e592a1f9cbf592c4607c0fe572b2b7403ab02c852160013d44315417c13', 'conv_tpmfre3ftfww', '\x0fe79131104235876c09e582be82e346', '{"conversation":"conv_tpmfre3ftfww","principal":"waiting","n":7,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (101, '2000-01-01T00:00:01.200Z', 'released', 'run_h6qnudnqgi3x', '\xe29d261d7506ba095ac1bf4dd10ea67fc597b8b67191764a0a8536e0880358c4', '\xf04e5e592a1f9cbf592c4607c0fe572b2b7403ab02c852160013d44315417c13', '\xdbc0b6722f51cd497e656aafc34e52fec2a7b9de487d31235e52c45fd53faa76', 'conv_v2fsiobv67oy', '\xab0b07be2f172e60529be4b37b900d7a', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":7,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (102, '2000-01-01T00:00:01.200Z', 'stopped', 'run_h6qnudnqgi3x', '\xab3c0dd757e66032d167381f7cbc01798d69ba229cd708fa883c9cda95756a59', '\xdbc0b6722f51cd497e656aafc34e52fec2a7b9de487d31235e52c45fd53faa76', '\x8849a69d1c18ffd4c4d68b854449c5fea99ffcf4a5b970577efa93e296e67d2a', 'conv_v2fsiobv67oy', '\x3c35344cd7927cf4b6468fa739c90758', '{"conversation":"conv_v2fsiobv67oy","principal":"in_doubt","n":8,"reason":"in_doubt","detail":"Nobody knows whether refund (call_h6qnudnqgi3x_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (103, '2000-01-01T00:00:01.200Z', 'released', 'run_k35a7db7qevc', '\x681ac10fd0355629738c40236eeb1b306948c45dfed1778a7b29d0521c384b27', '\x8849a69d1c18ffd4c4d68b854449c5fea99ffcf4a5b970577efa93e296e67d2a', '\x8543d6be910917bcf64650c281ebaffeac02e0977c8a081d2e5fbef86842847d', 'conv_otr74jdvayh4', '\xa694069b65837af4f323bae61ad2513e', '{"conversation":"conv_otr74jdvayh4","principal":"asked","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (104, '2000-01-01T00:00:01.200Z', 'stopped', 'run_k35a7db7qevc', '\x60fa4ab844d9f484dcd68bcfb7f9950e82b47152b7cb55196daa26bc0e4f604a', '\x8543d6be910917bcf64650c281ebaffeac02e0977c8a081d2e5fbef86842847d', '\x57391c6f157902b5a3180770ec95de8defca55f33bdf1ad656bfa70f717bdbdd', 'conv_otr74jdvayh4', '\xe141e08358ad30c5bf862bd6431c7e65', '{"conversation":"conv_otr74jdvayh4","principal":"asked","n":7,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (105, '2000-01-01T00:00:01.200Z', 'rotated', '', '\x45614c4c6506dcbae02eda4976ee0149c1d1afe119c74325478620bcdef0f0ca', '\x57391c6f157902b5a3180770ec95de8defca55f33bdf1ad656bfa70f717bdbdd', '\x7040502a7df35d053b113426726bbe040b0f430a9573f6e33c965094c04e4c8b', '', '\x546774a3c0b77195b7cef1a8030dcc12', '{"previous":"bridle+76cc7241+AcD5zp0wcfimDoOw+UWC4la1xq2GgqDSf8jTT7L66pEh","key":"bridle+02a11a4a+ATZxUwZO33NOQWpeYZcstTSnWELfAV761Bzs2VSnqZuX","by":"dana","verified":false}');



INSERT INTO bridle.format VALUES (1);
INSERT INTO bridle.format VALUES (2);
INSERT INTO bridle.format VALUES (3);









INSERT INTO bridle.instance VALUES ('7725303388343169108/00000001/61235/61492', 1, 'a5c5f9a8de424cd1659de5231b4dcc70595e5e6f5e190de54fc69ba09eba0668f45fa6f37bf7d46d4ebb5eff1eb7321b0d4efa0b40b7ada17395c87f', 0, '');






INSERT INTO bridle.locks VALUES ('6a84da44b2d4083c7b6fdca36fe15ff7', 'run_h6qnudnqgi3x', 'call_h6qnudnqgi3x_1', 'in_doubt', 'lock');



INSERT INTO bridle.open_approvals VALUES (21, 'apr_hkoptdvbuxnu_1', 'run_hkoptdvbuxnu', 946944000000, true);
INSERT INTO bridle.open_approvals VALUES (40, 'apr_k35a7db7qevc_1', 'run_k35a7db7qevc', 946944000000, false);
INSERT INTO bridle.open_approvals VALUES (92, 'apr_uskgbjhcqzki_1', 'run_uskgbjhcqzki', 946944001200, true);






INSERT INTO bridle.pauses VALUES ('shop', 'mail', 'dana', '', 946684801200);






INSERT INTO bridle.policies VALUES ('e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc', 'shop', 0);












INSERT INTO bridle.river_migration VALUES ('main', 1, '2026-12-31 03:39:39.955173+00');
INSERT INTO bridle.river_migration VALUES ('main', 2, '2026-12-31 03:39:39.9582+00');
INSERT INTO bridle.river_migration VALUES ('main', 3, '2026-12-31 03:39:39.969529+00');
INSERT INTO bridle.river_migration VALUES ('main', 4, '2026-12-31 03:39:39.970632+00');
INSERT INTO bridle.river_migration VALUES ('main', 5, '2026-12-31 03:39:39.973667+00');
INSERT INTO bridle.river_migration VALUES ('main', 6, '2026-12-31 03:39:39.980232+00');
INSERT INTO bridle.river_migration VALUES ('main', 7, '2026-12-31 03:39:39.983825+00');
INSERT INTO bridle.river_migration VALUES ('main', 8, '2026-12-31 03:39:39.987717+00');









INSERT INTO bridle.rulings VALUES ('run_5i6jhkwetewa', 'call_5i6jhkwetewa_1', 'ask', 'C1', 'close', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_5nzk3p4v6gld', 'call_5nzk3p4v6gld_1', 'ask', 'R1', 'refund', true, 'done', 'apr_5nzk3p4v6gld_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_d4o6rwgdwpfe', 'call_d4o6rwgdwpfe_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_dw3pbgrwleth', 'call_dw3pbgrwleth_1', 'allow', 'M1', 'mail', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_h6cqxm245pse', 'call_h6cqxm245pse_1', 'allow', 'default', 'get_order', false, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_h6cqxm245pse', 'call_h6cqxm245pse_2', 'allow', 'R2', 'refund', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_h6qnudnqgi3x', 'call_h6qnudnqgi3x_1', 'allow', 'R2', 'refund', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_hkoptdvbuxnu', 'call_hkoptdvbuxnu_1', 'ask', 'R1', 'refund', true, '', 'apr_hkoptdvbuxnu_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_jkxcuoagxlrw', 'call_jkxcuoagxlrw_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_k35a7db7qevc', 'call_k35a7db7qevc_1', 'ask', 'C1', 'close', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_ojpkgpp23sjo', 'call_ojpkgpp23sjo_1', 'ask', 'R1', 'refund', true, '', 'apr_ojpkgpp23sjo_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_uskgbjhcqzki', 'call_uskgbjhcqzki_1', 'ask', 'R1', 'refund', true, '', 'apr_uskgbjhcqzki_1', 946684801200);
INSERT INTO bridle.rulings VALUES ('run_wwpvzmqibjiw', 'call_wwpvzmqibjiw_1', 'ask', 'C1', 'close', true, '', '', 946684800000);



INSERT INTO bridle.runs VALUES (1, 'run_h6cqxm245pse', 'conv_d6ihblxlktqj', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'paid');
INSERT INTO bridle.runs VALUES (9, 'run_5nzk3p4v6gld', 'conv_hbikf236b2cu', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'edited');
INSERT INTO bridle.runs VALUES (19, 'run_hkoptdvbuxnu', 'conv_tpmfre3ftfww', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'waiting');
INSERT INTO bridle.runs VALUES (23, 'run_ojpkgpp23sjo', 'conv_qmrfhbhk7ojf', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'cancelled');
INSERT INTO bridle.runs VALUES (28, 'run_jkxcuoagxlrw', 'conv_qvlcw7dwl5ge', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'locked');
INSERT INTO bridle.runs VALUES (33, 'run_d4o6rwgdwpfe', 'conv_ixtjm2jjvkyu', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'unlocked');
INSERT INTO bridle.runs VALUES (38, 'run_k35a7db7qevc', 'conv_otr74jdvayh4', 1, 'shop', 'asked', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'asked');
INSERT INTO bridle.runs VALUES (42, 'run_5i6jhkwetewa', 'conv_3utj3vukqlc5', 1, 'shop', 'confirmed', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'confirmed');
INSERT INTO bridle.runs VALUES (52, 'run_wwpvzmqibjiw', 'conv_osryp5fo6twv', 1, 'shop', 'withdrawn', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (58, 'run_syjinkowlvs5', 'conv_osryp5fo6twv', 2, 'shop', 'withdrawn', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (71, 'run_h6qnudnqgi3x', 'conv_v2fsiobv67oy', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684801200, 'library', false, false, 0, 'in_doubt');
INSERT INTO bridle.runs VALUES (76, 'run_dw3pbgrwleth', 'conv_ljh5fq42ck6t', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false, false, 0, 'resolved');
INSERT INTO bridle.runs VALUES (90, 'run_uskgbjhcqzki', 'conv_loootwhir3zd', 1, 'shop', 'held', 'blocked', 'restored', 946684801200, 946684801200, 'library', false, false, 0, 'held');









INSERT INTO bridle.standings VALUES ('a8eed87637d699334cb982bc16ae881f', 'locked', 100, true);






INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'get_order', 'default', false, 1);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'mail', 'M1', true, 1);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'refund', 'R2', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'approved', 'refund', 'minute', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'close', 'C1', true, 3);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'refund', 'R1', true, 5);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'barred', 'drop', 'forbidden_action', false, 2);






INSERT INTO bridle.unsure_writes VALUES ('1e2246350e28b7aba3022d576dbd90c5', 'call_dw3pbgrwleth_1', 'settled', 946684801200);
INSERT INTO bridle.unsure_writes VALUES ('4336e9ac0f490467f88f537636d2184e', 'call_h6qnudnqgi3x_1', 'in_doubt', 946684800000);



SELECT pg_catalog.setval('bridle.river_job_id_seq', 1, false);



SELECT pg_catalog.setval('bridle.river_notification_id_seq', 1, false);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (bucket, at_ms, seq);



ALTER TABLE ONLY bridle.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (run, name);



ALTER TABLE ONLY bridle.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.guest_runs
    ADD CONSTRAINT guest_runs_pkey PRIMARY KEY (run);



ALTER TABLE ONLY bridle.hand_offs
    ADD CONSTRAINT hand_offs_conversation_key UNIQUE (conversation);



ALTER TABLE ONLY bridle.hand_offs
    ADD CONSTRAINT hand_offs_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT keyed_requests_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (run);



ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_id_key UNIQUE (id);



ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (target, seq);



ALTER TABLE ONLY bridle.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (agent, tool);



ALTER TABLE ONLY bridle.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (call_id);



ALTER TABLE ONLY bridle.policies
    ADD CONSTRAINT policies_pkey PRIMARY KEY (digest);



ALTER TABLE ONLY bridle.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);



ALTER TABLE ONLY bridle.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (run, call_id, verdict, rule);



ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_id_key UNIQUE (id);



ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.setups
    ADD CONSTRAINT setups_pkey PRIMARY KEY (digest);



ALTER TABLE ONLY bridle.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (subject);



ALTER TABLE ONLY bridle.tainted_callers
    ADD CONSTRAINT tainted_callers_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (at_ms, agent, kind, tool, detail, is_write);



ALTER TABLE ONLY bridle.unguarded_servers
    ADD CONSTRAINT unguarded_servers_pkey PRIMARY KEY (agent);



ALTER TABLE ONLY bridle.unsure_writes
    ADD CONSTRAINT unsure_writes_pkey PRIMARY KEY (name, call_id);



ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT write_locks_pkey PRIMARY KEY (name);



CREATE INDEX charges_by_call ON bridle.charges USING btree (call_id);



CREATE INDEX charges_by_time ON bridle.charges USING btree (at_ms);



CREATE INDEX credentials_by_age ON bridle.credentials USING btree (until_ms);



CREATE INDEX events_by_conversation ON bridle.events USING btree (conversation, seq);



CREATE INDEX guest_runs_by_guest ON bridle.guest_runs USING btree (guest);



CREATE INDEX keyed_requests_by_run ON bridle.request_keys USING btree (run);



CREATE INDEX open_approvals_by_expiry ON bridle.open_approvals USING btree (expires_ms);



CREATE INDEX open_approvals_by_run ON bridle.open_approvals USING btree (run);



CREATE INDEX outbox_by_due ON bridle.outbox USING btree (target, due_ms);



CREATE INDEX river_job_args_index ON bridle.river_job USING gin (args);



CREATE INDEX river_job_kind ON bridle.river_job USING btree (kind);



CREATE INDEX river_job_metadata_index ON bridle.river_job USING gin (metadata);



CREATE INDEX river_job_prioritized_fetching_index ON bridle.river_job USING btree (state, queue, priority, scheduled_at, id);



CREATE INDEX river_job_state_and_finalized_at_index ON bridle.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);



CREATE UNIQUE INDEX river_job_unique_idx ON bridle.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND bridle.river_job_state_in_bitmask(unique_states, state));



CREATE INDEX river_notification_created_at_idx ON bridle.river_notification USING btree (created_at);



CREATE INDEX river_notification_topic_id_idx ON bridle.river_notification USING btree (topic, id);



CREATE INDEX runs_by_conversation ON bridle.runs USING btree (conversation);



CREATE INDEX runs_by_customer ON bridle.runs USING btree (customer, seq);



CREATE INDEX runs_by_principal ON bridle.runs USING btree (principal, seq);



CREATE INDEX runs_by_state ON bridle.runs USING btree (state, seq);



CREATE INDEX runs_ready ON bridle.runs USING btree (seq) WHERE ready;



CREATE INDEX runs_to_retry ON bridle.runs USING btree (retry_ms) WHERE (retry_ms > 0);



CREATE INDEX unsure_writes_by_call ON bridle.unsure_writes USING btree (call_id);



CREATE INDEX unsure_writes_by_time ON bridle.unsure_writes USING btree (at_ms);



CREATE INDEX write_locks_by_call ON bridle.locks USING btree (call_id);



CREATE INDEX write_locks_by_run ON bridle.locks USING btree (run);




