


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
    revoked_ms bigint NOT NULL
);



CREATE TABLE bridle.chain (
    salt text NOT NULL COLLATE pg_catalog."C",
    verifier_key text NOT NULL COLLATE pg_catalog."C",
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    syncs bigint NOT NULL
);



CREATE TABLE bridle.charges (
    bucket text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    seq bigint NOT NULL,
    call_id text NOT NULL COLLATE pg_catalog."C",
    amount text NOT NULL COLLATE pg_catalog."C",
    total text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.cursors (
    name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);



CREATE TABLE bridle.custody (
    place text NOT NULL COLLATE pg_catalog."C",
    era bigint NOT NULL,
    pseudonym_key text NOT NULL COLLATE pg_catalog."C"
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



CREATE TABLE bridle.leases (
    run text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
);



CREATE TABLE bridle.locks (
    name text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.open_approvals (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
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
    tool text NOT NULL COLLATE pg_catalog."C"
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
    version bigint CONSTRAINT river_migration_version_not_null1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT river_migration_created_at_not_null1 NOT NULL,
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
    ready boolean NOT NULL
);



CREATE TABLE bridle.standings (
    subject text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    lost bigint NOT NULL,
    locked boolean NOT NULL
);



ALTER TABLE ONLY bridle.river_job ALTER COLUMN id SET DEFAULT nextval('bridle.river_job_id_seq'::regclass);



ALTER TABLE ONLY bridle.river_notification ALTER COLUMN id SET DEFAULT nextval('bridle.river_notification_id_seq'::regclass);



INSERT INTO bridle.api_keys VALUES ('bk_7fcj33dr', '7bae612d076d7093818ba3d87f34b2ed8f4099bd0996af6248dc6c65557e3f33', 'dana', 'approver', 946684801200, 0);



INSERT INTO bridle.chain VALUES ('I5YGVWTYYHZSXYF7WRYPUGKZVL', 'bridle+3bfac012+AeRlwBotJ2nhLo7cqrKgCM0ZQ+mhbaNMkGuOol+0rTiP', 'bridle/I5YGVWTYYHZSXYF7WRYPUGKZVL
80
a00f14d5fc564b26f00bc5d36a17766c0b2903b5f71d6df02d8acf2b8f84f3c1

— bridle O/rAEhTgCHWvipjYb+tbLzMLQsdUaBClIORAl8r57CehM0LDDVcRiGAMhTRtwvdQpG/HLtk+E0auJL63hwzrz+X2Uwc=
', 33);



INSERT INTO bridle.charges VALUES ('10a83b8a0efac59bbaa6b00bfe3fa0b4', 946684800000, 5, 'call_hzpfacgjvwhn_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('8d797396d7c1b86d2efab4790a57d677', 946684800000, 15, 'call_s3tyzlecxu62_1', '600', '600');
INSERT INTO bridle.charges VALUES ('ecaac3b1983c755271d266d0b1a69b73', 946684800000, 44, 'call_yj43lfqtr723_1', '900', '900');
INSERT INTO bridle.charges VALUES ('7e517bcb4cca394f17b2bd482597f44e', 946684800000, 50, 'call_c4ivroiypfbc_1', '5', '5');






INSERT INTO bridle.custody VALUES ('7723286104582375840/00000001/32845/33210', 1, '78d8416a0b0b372674b38f18e054a061f65473a1c3706b1d638c6a0d7424cf67344222f6640a8306270f47f854a17e242bb4792128db6ff6ea0b0fdf');



INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\xe675ccedb111a0f0ee16414c2c405a0d2070bdc7b71f8a934de98d70d2b5c9bd', '\x0000000000000000000000000000000000000000000000000000000000000000', '\x9a2fc1153d68f005faaf9a550e9713556d295b1ea9279c0b5b60ef2b59256afb', '', '\xbbb68b96faed4a650e5c6482ea14a87e', '{"digest":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_hzpfacgjvwhn', '\x878423a8e676614c23f50265ba51e44ad4a35d70421d6a25c050e2433d97dbd3', '\x9a2fc1153d68f005faaf9a550e9713556d295b1ea9279c0b5b60ef2b59256afb', '\xcacea09a690c72d1545bf32678f5015d20b56faee6fe8114fc9a8ca5bc91351d', 'conv_e3nkq6qiota2', '\xa8e079898849b15d94ec1c6d176695ff', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_hzpfacgjvwhn', '\xc8b9865073cbc30b95cd9a1e44e9bb1259578c998c6925d340cd31caeab97f92', '\xcacea09a690c72d1545bf32678f5015d20b56faee6fe8114fc9a8ca5bc91351d', '\x7db056582df39129d86a3e52d8cce2d0a681bc9ae505f00b14381be08d4a7fc4', 'conv_e3nkq6qiota2', '\x594b904c1df7c2a6a81c07d6b3226a62', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_hzpfacgjvwhn', '\x18df351c35c6c0e513ef548cbc166efeb09f3e8bb408e460ae5bc983e43f3a3b', '\x7db056582df39129d86a3e52d8cce2d0a681bc9ae505f00b14381be08d4a7fc4', '\x3ed6504ab5c62c4439e3e885a7a18b6eedc17c2c262f073255482f2591540688', 'conv_e3nkq6qiota2', '\x8e0c653701ffcb956b8710a028d90187', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":3,"call":"call_hzpfacgjvwhn_1","tool":"get_order","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_hzpfacgjvwhn', '\xcc1deddf784a492169b7732d5e2b9e1b571c9f66acaaa6406092d737aa9850d0', '\x3ed6504ab5c62c4439e3e885a7a18b6eedc17c2c262f073255482f2591540688', '\xea2e600bf4d4378e545f25341bc946ee80ce2ec2ddd1103e22e9414274a86038', 'conv_e3nkq6qiota2', '\xa02493975a6fd463e8518b953309fdd8', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":4,"call":"call_hzpfacgjvwhn_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_hzpfacgjvwhn', '\x54e05212ec8adad56ec92da04a6ad747ba65ebcc3209aede1bceaa4494053c9a', '\xea2e600bf4d4378e545f25341bc946ee80ce2ec2ddd1103e22e9414274a86038', '\x0089cb1cc4d452b61ab12369f47f6faf87c8384e47d40bd2e021b58fa2d3001d', 'conv_e3nkq6qiota2', '\x1b1e62c424377b2d2c3299aa79f4092b', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":5,"call":"call_hzpfacgjvwhn_2","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_hzpfacgjvwhn', '\x50b7c6c93582eca2284fb821dbb83a0dd287674d2819b3b621ad21cd26994bf7', '\x0089cb1cc4d452b61ab12369f47f6faf87c8384e47d40bd2e021b58fa2d3001d', '\xf6d5249c4952e0390a3c7a4509ec6f0d0067846f40fe7890f2d67eb24b93ee7e', 'conv_e3nkq6qiota2', '\xb407d8c995319fa4186e8411821cdeb5', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":6,"call":"call_hzpfacgjvwhn_2","status":"executed","result":{},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_hzpfacgjvwhn', '\x06b55d9d1980a885f0063787a6633caa4c286eb359807c4e56f6dd57888f576e', '\xf6d5249c4952e0390a3c7a4509ec6f0d0067846f40fe7890f2d67eb24b93ee7e', '\xdd378013a3e50ea2ca4b4949473afadf68a1000d1184b5eeb29a7d9c17a9c3d3', 'conv_e3nkq6qiota2', '\x93f90d4c5e96e3cce8613400c3775c83', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_hzpfacgjvwhn', '\x1029f21852b6b30cb28b432db2e0dfcd1b7ef6520680782922cc3c5e2ac345fd', '\xdd378013a3e50ea2ca4b4949473afadf68a1000d1184b5eeb29a7d9c17a9c3d3', '\xdbf59684dfb63c4122ff76426c89fa416668c4b1dfb0ebf695add122e57e8ca6', 'conv_e3nkq6qiota2', '\x0204b6797dc88e1b8401e14345bd596e', '{"conversation":"conv_e3nkq6qiota2","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_s3tyzlecxu62', '\x60ae2cb498c08143f8d1c85baa9412f3cb75f8d643bd4cf9bddaa142456398b7', '\xdbf59684dfb63c4122ff76426c89fa416668c4b1dfb0ebf695add122e57e8ca6', '\x5d5dcac72d37585995e4963e4b9f4d16cd60c316551861ae9572979121dd1c10', 'conv_bvhylltjnr7s', '\x798257f82a9ad6044c24dce08cf005f8', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_s3tyzlecxu62', '\x1e0620e01dce8c2466c1e780a6c97344b7b801339aa54129058c29f3d00d4f23', '\x5d5dcac72d37585995e4963e4b9f4d16cd60c316551861ae9572979121dd1c10', '\x8e54803ddf26356f23efd4e10e243fe1aaa2e8aa54b8d53007fe7c760dcb590f', 'conv_bvhylltjnr7s', '\xaa2bae1e0a8618931f386883a2a5f08f', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_s3tyzlecxu62', '\x1b5e0ecc585f6a983848d82e1c4ad39aca4589158a1ada3d738d7b42cfaa14dd', '\x8e54803ddf26356f23efd4e10e243fe1aaa2e8aa54b8d53007fe7c760dcb590f', '\x60b0a502402068f53308aaf5405d82ee51251ac3c6b6e58cad2cb9e140e2e721', 'conv_bvhylltjnr7s', '\xdfff13fc01c05c43542f1a3b3c10401f', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":3,"call":"call_s3tyzlecxu62_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_s3tyzlecxu62_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_s3tyzlecxu62', '\x44ff90723038af198d16c5a49437e220a7a593f0c69d1775e4c6a4dd53b938bd', '\x60b0a502402068f53308aaf5405d82ee51251ac3c6b6e58cad2cb9e140e2e721', '\xa6d0c131ae91e0ccb66714f723043d0fb13914e8cfbdd3b683448f7bb208846a', 'conv_bvhylltjnr7s', '\xa39e281cf286ae333a0328212cbcdd4d', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_s3tyzlecxu62', '\x2144e5b2e1dde307b1142f2ac3d4c17e8dfd9843cc213a2b3448d9b6c1bfdbb3', '\xa6d0c131ae91e0ccb66714f723043d0fb13914e8cfbdd3b683448f7bb208846a', '\xa729b8b41f03faf9c637dd9ed2e2e2088ba6209ef58790b787d51cb047c786d7', 'conv_bvhylltjnr7s', '\x3ce9e9b69d02fbafc903616629196050', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":5,"approval":"apr_s3tyzlecxu62_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_s3tyzlecxu62', '\x239ef537f84d4bf25823b4bc4e01e052267343b05d43b8b31e6a6fffaca8b918', '\xa729b8b41f03faf9c637dd9ed2e2e2088ba6209ef58790b787d51cb047c786d7', '\x9d0330daf35307653d02c23e1d3885dd831826853daa1a8782b406051c5bf587', 'conv_bvhylltjnr7s', '\xa0312aa53a2f9dde6962bf87ed1c3cba', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_s3tyzlecxu62', '\x03d9213d33dada75d0c3e8144887c81f7dbd0e6119ce12220a76b0f16c4362de', '\x9d0330daf35307653d02c23e1d3885dd831826853daa1a8782b406051c5bf587', '\x1839f6e2af9b85f563bfb274d97ea4fea9a85a92afe3cb34fd0de2c5b9e3a12b', 'conv_bvhylltjnr7s', '\xe7771f358d258243ed9321c380d136de', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":7,"call":"call_s3tyzlecxu62_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_s3tyzlecxu62_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_s3tyzlecxu62', '\xab87783a775f77c80091bd82b17a7e9a62aaf01f497eeb1e04f5f5da53a603ee', '\x1839f6e2af9b85f563bfb274d97ea4fea9a85a92afe3cb34fd0de2c5b9e3a12b', '\xc1c4712c3d0e8f33eb375314cb5a08a5bc7461cccb47344808954719eeb2c32c', 'conv_bvhylltjnr7s', '\xbab776f1eab28baf884b1d66650d31b0', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":8,"call":"call_s3tyzlecxu62_1","status":"executed","result":{},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_s3tyzlecxu62', '\xe539c3822aec8b5ff78c36c127218fc65105cb831b0200f64a893f6a5b82c61d', '\xc1c4712c3d0e8f33eb375314cb5a08a5bc7461cccb47344808954719eeb2c32c', '\x4f7c5a05a91220bf36615793a834de393c56d6a7c10a092bf51c86d6dcb1a6f5', 'conv_bvhylltjnr7s', '\x1de67113a4c5e54aac9effa447e2f2b3', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_s3tyzlecxu62', '\xcfd7c8d6936ef0c8716ce5030bc7ff7b11ccf412442ec7a9961a4195ddc93ce6', '\x4f7c5a05a91220bf36615793a834de393c56d6a7c10a092bf51c86d6dcb1a6f5', '\x896f59be2bb85aa8db85dd8f3b1e97c1983f2ae6ea985e15e8dd153e6ba1d9f9', 'conv_bvhylltjnr7s', '\x95af55fe99f3ca7c40d881c3d6e4afda', '{"conversation":"conv_bvhylltjnr7s","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_abuxf6dxwrwa', '\xfb0b411518dc2b736a526c758d4740f4432c1ed9e77f20d2b6fe0195d181a7f8', '\x896f59be2bb85aa8db85dd8f3b1e97c1983f2ae6ea985e15e8dd153e6ba1d9f9', '\xb656b8220b85b914c8f60f09fe32373ec58301970e18bc26cbe639c26701f98b', 'conv_yukurszptcya', '\x217298fee8818ca887c1275e5105dcb7', '{"conversation":"conv_yukurszptcya","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_abuxf6dxwrwa', '\x1ab0fdf6f11d49ff058e78a61781171c58b544d598c09ce530cb7a6266afa5ac', '\xb656b8220b85b914c8f60f09fe32373ec58301970e18bc26cbe639c26701f98b', '\xb0232550e96a8214444f2e370fe6732660fae7c891a857c0745939b71bab8e40', 'conv_yukurszptcya', '\xe42af9f987567ae16ad7ecf0ebddfaac', '{"conversation":"conv_yukurszptcya","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_abuxf6dxwrwa', '\xd2ed79bc6cac92afa54cb2e337c66502040b74142feb13681231f2e55386c9f2', '\xb0232550e96a8214444f2e370fe6732660fae7c891a857c0745939b71bab8e40', '\x5cc277faa0f598fc98497a436cfbf3407c805e01068377c297b667bf68054143', 'conv_yukurszptcya', '\x4ad775c1acec0570173dbbb5d54e6849', '{"conversation":"conv_yukurszptcya","principal":"waiting","n":3,"call":"call_abuxf6dxwrwa_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_abuxf6dxwrwa_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_abuxf6dxwrwa', '\x500fdf0825dee316312e22d6194b549d62f97e96571a6dd263fea6c06c64ce2e', '\x5cc277faa0f598fc98497a436cfbf3407c805e01068377c297b667bf68054143', '\xc7501f7194ef99113655599a134e5e00ee1bad843661136cbcb00d511d759f33', 'conv_yukurszptcya', '\xb479b2590d4fd3318cd9f8e269ff7bbf', '{"conversation":"conv_yukurszptcya","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_vevkcjrkockc', '\x3a6bc0593cd3c231e660c921fffecd8edc32732a09a39e340af9759ac8a1d55a', '\xc7501f7194ef99113655599a134e5e00ee1bad843661136cbcb00d511d759f33', '\xff44b8c5422e4b3112a5ae590bb40bbd9fc28f9aeca6901117de5fd698261489', 'conv_fsr75zz53ehi', '\x330a9469517a27d383f8aa77926ca4d7', '{"conversation":"conv_fsr75zz53ehi","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_vevkcjrkockc', '\x6735f4cfdc3df8dce9ce54338313c4abfd03ff622bbfe59298f3717a1f2d0062', '\xff44b8c5422e4b3112a5ae590bb40bbd9fc28f9aeca6901117de5fd698261489', '\x14c1fe58bd3906624a55218d290f8ad15a17408257ae2d954d38caddb1bbd7ee', 'conv_fsr75zz53ehi', '\x32d3af2ddab64a2f667c958f9a43e957', '{"conversation":"conv_fsr75zz53ehi","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_vevkcjrkockc', '\xd3c23977b9d658983d2ba4532c06990f9198fb7440f49662121b91b0fc202c4e', '\x14c1fe58bd3906624a55218d290f8ad15a17408257ae2d954d38caddb1bbd7ee', '\x27e458f7c7b6fe6d5321f1d71b91789de39aee0e9c733046fde8f293d4773bf2', 'conv_fsr75zz53ehi', '\x2e7bd3450a575587bab66e0cdb5f6e6b', '{"conversation":"conv_fsr75zz53ehi","principal":"cancelled","n":3,"call":"call_vevkcjrkockc_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_vevkcjrkockc_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_vevkcjrkockc', '\x6e1965296ae2944ef55d9c2d352298739aa0f24a11af5693e4e2dfc48cf8b2d4', '\x27e458f7c7b6fe6d5321f1d71b91789de39aee0e9c733046fde8f293d4773bf2', '\xa6e9006d7b1bfbcb1117bd4c3853d9c087b0ccb1869707e138ce7bc7bf980a4e', 'conv_fsr75zz53ehi', '\xfc16a25a6789c37555fe6d16943d5ff3', '{"conversation":"conv_fsr75zz53ehi","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_vevkcjrkockc', '\xd374f12c75a039827086710e8325c1c7aa87e4b17839d50706beb50ac288ed44', '\xa6e9006d7b1bfbcb1117bd4c3853d9c087b0ccb1869707e138ce7bc7bf980a4e', '\xbec1ba33018edd8a1fd115f0847d212a7e5d13e176a637b5892e3ccb80e240d4', 'conv_fsr75zz53ehi', '\xc39d103b80c41dd2b36de637fa9cfe68', '{"conversation":"conv_fsr75zz53ehi","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_75xu2jtdwo2i', '\x236292d82550253945480c5b084e85269b007aa470fc8d6c656652c049d84001', '\xbec1ba33018edd8a1fd115f0847d212a7e5d13e176a637b5892e3ccb80e240d4', '\xffb1bbd692ea59aedf964b34b72823f206eaaba906d3bc2fa2fdd5d0894121ee', 'conv_3jro2mxm2esl', '\x74db81e7a6dbbc1720625531692e0652', '{"conversation":"conv_3jro2mxm2esl","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_75xu2jtdwo2i', '\x91bf3b24c61d1615bb62b949fa3f03e5b95390e099d0aa4cecb478cc64950246', '\xffb1bbd692ea59aedf964b34b72823f206eaaba906d3bc2fa2fdd5d0894121ee', '\xa1920d2765e8abcf18704d3cffa0ba36effaed26ea4d1e01f3802df4b0518715', 'conv_3jro2mxm2esl', '\xbdd62d69bec2dd30e800121d385a083d', '{"conversation":"conv_3jro2mxm2esl","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_75xu2jtdwo2i', '\xdba315c2b2c3354b4498a878e8bf9da3d71bb38c523427e348d9bf5e437d0749', '\xa1920d2765e8abcf18704d3cffa0ba36effaed26ea4d1e01f3802df4b0518715', '\xfb823b6cb018028ab15dcc204ca49605dbda0f534fb5e099c2c864dd39020c35', 'conv_3jro2mxm2esl', '\x992c03f246182508cb557fadb4a87345', '{"conversation":"conv_3jro2mxm2esl","principal":"locked","n":3,"call":"call_75xu2jtdwo2i_1","tool":"drop","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_75xu2jtdwo2i', '\x041bc2044f062d2a76f70e0aadfb3c433fa77505d81c57b9bba99b606a9074b0', '\xfb823b6cb018028ab15dcc204ca49605dbda0f534fb5e099c2c864dd39020c35', '\x8739f461e5d25b026b91bcd50d58710faa06e13bb3f4ee89cd3df79dfa73fa00', 'conv_3jro2mxm2esl', '\x4969b8a76755496e2c7dc802587f00b5', '{"conversation":"conv_3jro2mxm2esl","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_75xu2jtdwo2i', '\x79aecd28c4ca5ac2a0215576116c165ccd4c9fdf22629e91caa04c594cf0d0ff', '\x8739f461e5d25b026b91bcd50d58710faa06e13bb3f4ee89cd3df79dfa73fa00', '\x42493476c076f13f1094bc169102adac442a1c66ee11905bf94aae40cac0fd10', 'conv_3jro2mxm2esl', '\x702dfb97c4791b8294dc9008432e65a3', '{"conversation":"conv_3jro2mxm2esl","principal":"locked","n":5,"reason":"answered"}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_otjiu5ouxc6a', '\x368b7f306765fbd3362c2800f2169c3558713ec5dd1fd948b4e887973294933c', '\x42493476c076f13f1094bc169102adac442a1c66ee11905bf94aae40cac0fd10', '\x54661fd749b4cc5193465039af065d73e4e1ad7886e9bd7b6b3d314867f46910', 'conv_low7l73tm4ca', '\x67967c8b629d3730b11c47d42f9c85c4', '{"conversation":"conv_low7l73tm4ca","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_otjiu5ouxc6a', '\x1741e2431c666fb897cafb276a75e0959bf9571f74faad531a218deb54f4d50b', '\x54661fd749b4cc5193465039af065d73e4e1ad7886e9bd7b6b3d314867f46910', '\x98558c861ad9466979a0c13729195dcf831974daafea3590ee168bc2c6a33e54', 'conv_low7l73tm4ca', '\x625fea045ce50990049613f4fb430909', '{"conversation":"conv_low7l73tm4ca","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_otjiu5ouxc6a', '\x1ef2e008c4d22e2dbe7a624509dfb6763a615791bef812bf34201024fea5e5e7', '\x98558c861ad9466979a0c13729195dcf831974daafea3590ee168bc2c6a33e54', '\x6529df3e7bd6f1a27afc70e01b134a2835bbb65baa6ba2e3a100da44a3399ab4', 'conv_low7l73tm4ca', '\xb6b9fbf38124d9c5ef610cf68a6e376c', '{"conversation":"conv_low7l73tm4ca","principal":"unlocked","n":3,"call":"call_otjiu5ouxc6a_1","tool":"drop","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_otjiu5ouxc6a', '\x16b70cbdfc963b7d4219bb8eb3554acf320b6a2f93cfbe540ea09413c71cbd2c', '\x6529df3e7bd6f1a27afc70e01b134a2835bbb65baa6ba2e3a100da44a3399ab4', '\x86cb91a380c49fc0fd8adfcf827fdff177d3ac928deaf2d0f29022e8763417b7', 'conv_low7l73tm4ca', '\xec1cdbd03013eba6585bc0d4408f2e0c', '{"conversation":"conv_low7l73tm4ca","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_otjiu5ouxc6a', '\x580ef163e4d3ccb51f6ca8b768e582a063200c1c8577197c516bf2760f759fce', '\x86cb91a380c49fc0fd8adfcf827fdff177d3ac928deaf2d0f29022e8763417b7', '\x5746359849f2c2d15c0b00631065f436063c80664620ad7aa2b22503ecc8a3f7', 'conv_low7l73tm4ca', '\x0be0fe62c8c86995ea58ec73eeeaeb9d', '{"conversation":"conv_low7l73tm4ca","principal":"unlocked","n":5,"reason":"answered"}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_yj43lfqtr723', '\x6e09a8b95c8028e0db570015e183c9b36413ad7ca27b74921e6425e67e6332a2', '\x5746359849f2c2d15c0b00631065f436063c80664620ad7aa2b22503ecc8a3f7', '\x8de43fe3bd728ede9c906fba73474950a2c830073b8a1ff7692cbf74d2323790', '', NULL, NULL);
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_yj43lfqtr723', '\x0908ad4068a2f01b8a729bfd1d43ac8a7546a1c24b2da46da48537d97100cfa8', '\x8de43fe3bd728ede9c906fba73474950a2c830073b8a1ff7692cbf74d2323790', '\xb41ed482ff20ec77160016c3ab21c7aeee12d4347d58d1357071cf54aafb4ba2', '', NULL, NULL);
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_yj43lfqtr723', '\x87caf6a62604390a59264ed4b62562eaa9ee55d13fb249c2a132b36b985f09c0', '\xb41ed482ff20ec77160016c3ab21c7aeee12d4347d58d1357071cf54aafb4ba2', '\x204233f5045bb821519a509ccf0a0d32a93a5327563e3c615d66de8cc9187110', '', NULL, NULL);
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_yj43lfqtr723', '\xf1772308ec46152de5040bf18c1476defa94b39cfa0c2ab05cd4d99fae326d40', '\x204233f5045bb821519a509ccf0a0d32a93a5327563e3c615d66de8cc9187110', '\x2129969e1899bed23a27907b66cbe1b5f40da1bc52c4ab4d7fdc176f687a3469', '', NULL, NULL);
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_yj43lfqtr723', '\x31daac1f344f03b4c5f031b00f33fb2b8916dc27630554d42ce2048fb380eee2', '\x2129969e1899bed23a27907b66cbe1b5f40da1bc52c4ab4d7fdc176f687a3469', '\x77dab713990f45e002c27d505c1ffa23d0dd30e531ed064e199c48c86857f1b5', '', NULL, NULL);
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'resumed', 'run_yj43lfqtr723', '\x4549983846972696a7eb49757bdeb46f59bc4c8c30dcfa4d814718f967d4a095', '\x77dab713990f45e002c27d505c1ffa23d0dd30e531ed064e199c48c86857f1b5', '\x108eea56508ba74609fac5ea704094b7608ea7998afc56c684ffe784e1d37a88', '', NULL, NULL);
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_yj43lfqtr723', '\xf063283e7cdedcd436b4f2712a80c48a6e4d38ddff8a53b7a6e1cc5dd783304a', '\x108eea56508ba74609fac5ea704094b7608ea7998afc56c684ffe784e1d37a88', '\x61ce2ce0caf0b539947258c45d90282324059a2c12a344e8cdcb3ec37239f36b', '', NULL, NULL);
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'finished', 'run_yj43lfqtr723', '\xab3d26a46d93b42e88434ea44c8a6a4bceb69ad314f414958dc7952343bd21fb', '\x61ce2ce0caf0b539947258c45d90282324059a2c12a344e8cdcb3ec37239f36b', '\x6b33114aaf7b48ab92ff899a1771bdf09b76d097423065dc51d2af6f3cd6ee2d', '', NULL, NULL);
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'replied', 'run_yj43lfqtr723', '\x2f85718ecceeddaeff7c93c45d67ffb6d632c64fcbcf877fc2dc3575f8d7162f', '\x6b33114aaf7b48ab92ff899a1771bdf09b76d097423065dc51d2af6f3cd6ee2d', '\xe2804f67e0b6610c2083a7a0923381e3264e186290ca169da9e96ce78386922e', '', NULL, NULL);
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'stopped', 'run_yj43lfqtr723', '\x42c759f414d137af078b350dd66be3312ed4f833a36af7bca179bb8bfdb8283e', '\xe2804f67e0b6610c2083a7a0923381e3264e186290ca169da9e96ce78386922e', '\xf173d6860a1aca7cf19e2d028b9ed0811377b52d71a95624c59fc86983a52f27', '', NULL, NULL);
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'started', 'run_c4ivroiypfbc', '\xffd2c90bde8b24ca2433902a2ec9490186a0d2f639ccd60567d16a0426a25049', '\xf173d6860a1aca7cf19e2d028b9ed0811377b52d71a95624c59fc86983a52f27', '\xcd161d3449d25eb532767ec54803b1cd795f5199c583f075627152513fc4d9d4', 'conv_zcaqlcotl7bw', '\xd009f20efc6e2ed192c1c1f52437f838', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'replied', 'run_c4ivroiypfbc', '\xa09d08b015575341e5735fd7292e11b8f3b31348396935315f61a37a7a4b865e', '\xcd161d3449d25eb532767ec54803b1cd795f5199c583f075627152513fc4d9d4', '\x3826787473f3937136f1b6c83ed7e200a49d3af75ad0d7299d955cba5133c17d', 'conv_zcaqlcotl7bw', '\x697f4837de95492efed48db88a5cbf0c', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'decided', 'run_c4ivroiypfbc', '\xed4d3600ada53724d5804aeefdcc07061d1ac0d1058cdbf295fc217484e84f54', '\x3826787473f3937136f1b6c83ed7e200a49d3af75ad0d7299d955cba5133c17d', '\xfcb7fdf51e71cb7cd59429b0a83da19a652f3da7c0e69b975d49838b81d1d34b', 'conv_zcaqlcotl7bw', '\xf7e91d41e1f4d3be7cfa4ad5c0dbd501', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":3,"call":"call_c4ivroiypfbc_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'finished', 'run_c4ivroiypfbc', '\x87e2a88aa7e9e3d573a689c63fd4c0f5edb1c2d27df20cb6dc006af61fa3df8e', '\xfcb7fdf51e71cb7cd59429b0a83da19a652f3da7c0e69b975d49838b81d1d34b', '\x009e4bbae7ecfe750b28be553d059ab45b89a2f21a8857ec071d238a368c897d', 'conv_zcaqlcotl7bw', '\x334b87fd31a4d33caa662ec850456755', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":4,"call":"call_c4ivroiypfbc_1","status":"in_doubt","error":"timed out"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'stopped', 'run_c4ivroiypfbc', '\x8d7169d4c66cfadd606a160c1c3516037f0b438d08cd2b72bd38543a41c87f09', '\x009e4bbae7ecfe750b28be553d059ab45b89a2f21a8857ec071d238a368c897d', '\x9e4fd91207c14d84cbc1d340fd7306bf527a58f07abcbb7928072196a9c3163d', 'conv_zcaqlcotl7bw', '\x4c3cbc6d38d4ddc1281fa453ef7e7d5b', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_c4ivroiypfbc_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'started', 'run_zdqjayx5vens', '\x093a7c9aea4abaf1fc4482f9cedca566ea45669827b2d072d0e38b5f3dce875d', '\x9e4fd91207c14d84cbc1d340fd7306bf527a58f07abcbb7928072196a9c3163d', '\xcde78bd2cc3fccf05be35c5c39560e7e80d220066d69210119c2268f85dda271', 'conv_slsxwci4ohi5', '\x94d53bcbaa1e12abf37013a73b823cc2', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'replied', 'run_zdqjayx5vens', '\x308ad8548f742e879e6aade7e371268287183d10afcfc1d2be8c04142f63f535', '\xcde78bd2cc3fccf05be35c5c39560e7e80d220066d69210119c2268f85dda271', '\xcfa8c916cfc557e621a3091646921b8162c74020617fd072a87bec15e68331ea', 'conv_slsxwci4ohi5', '\x71f06496b09c2fa99956d4b327a92909', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'decided', 'run_zdqjayx5vens', '\x3ad9c51c4c20a3038e7df03f7299c9e7375ed407a0690062bef65ce98c49badf', '\xcfa8c916cfc557e621a3091646921b8162c74020617fd072a87bec15e68331ea', '\x1b6ecbdf753fe4ef6df3b9f3ec06935eac89edc4d369b5b9bb1a75c3c4cd5837', 'conv_slsxwci4ohi5', '\x3973376db0e997ad832b329901a3c7ea', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":3,"call":"call_zdqjayx5vens_1","tool":"mail","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.200Z', 'retried', 'run_zdqjayx5vens', '\xfa81150d43f1ba4077a6a60bbb99548225d4f261a3bb0a715f076410ee1e458d', '\x1b6ecbdf753fe4ef6df3b9f3ec06935eac89edc4d369b5b9bb1a75c3c4cd5837', '\x4d95272e9dc949582a65ff6b58119a306a87eb41c5c0cd49ebb7e717095935f7', 'conv_slsxwci4ohi5', '\x9b4627a23718fcf667c8349f5b577421', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":4,"call":"call_zdqjayx5vens_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:01.200Z', 'retried', 'run_zdqjayx5vens', '\xfcf3f94087bc521a3f7b5b15b3623e712e4bdc362cf7fdbd25e7cb0495176d09', '\x4d95272e9dc949582a65ff6b58119a306a87eb41c5c0cd49ebb7e717095935f7', '\x0ab047415a1ee3937897cfcabf9a99b6669fc992370a484919ee40c6c0a1ef6d', 'conv_slsxwci4ohi5', '\xe20be7c75d0266b030334667f28c26d2', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":5,"call":"call_zdqjayx5vens_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:01.200Z', 'finished', 'run_zdqjayx5vens', '\x143bdd5ee81d19783c02c30e403dcacbddead115f70a38edb7da6abf788e9754', '\x0ab047415a1ee3937897cfcabf9a99b6669fc992370a484919ee40c6c0a1ef6d', '\x12fac2985e420369f99b975df62293f82a0d2fe5099f7dfd9a003d5ac40c2ffc', 'conv_slsxwci4ohi5', '\x33c03d976cc5396cf72d8faaad6645be', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":6,"call":"call_zdqjayx5vens_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:01.200Z', 'stopped', 'run_zdqjayx5vens', '\xacac96f3803ce8a81d0ec6bd79b765f85d8ce3687880df541dc17fd683b9caf1', '\x12fac2985e420369f99b975df62293f82a0d2fe5099f7dfd9a003d5ac40c2ffc', '\x2f7beca78a7f9c9b4dd3f679158b8658245200eedff9ce7b497142d1f7db1f55', 'conv_slsxwci4ohi5', '\xc7e6a2c038f7755fe70cc80ba745f428', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_zdqjayx5vens_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:01.200Z', 'resolved', 'run_zdqjayx5vens', '\x313b2486872c9737d9307f44d1eff65dc97888a80f29ca9936261af7ea2c2ed1', '\x2f7beca78a7f9c9b4dd3f679158b8658245200eedff9ce7b497142d1f7db1f55', '\xfc649e564f05f7d5a464336d112676b4aa76f59085212405f602de2ccf25689f', 'conv_slsxwci4ohi5', '\xb3d80530edfcda03a1f1298444aabb2a', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":8,"call":"call_zdqjayx5vens_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:01.200Z', 'resumed', 'run_zdqjayx5vens', '\xcb50f7c9a5eabf7c881af3102cf6cd78be81adef7ba432f8dfda0169ceeeb9bd', '\xfc649e564f05f7d5a464336d112676b4aa76f59085212405f602de2ccf25689f', '\x155720424b26b6c8a47f63d3fb4b1b970b9239ae0ce09b1c4efbc37247081d8b', 'conv_slsxwci4ohi5', '\x2bac83268568f9356f1af2dba4244d6d', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:01.200Z', 'replied', 'run_zdqjayx5vens', '\xdcd8e3b6beccbf7b097a4b787f18c67a535553d070fd065bc349bbb83da70403', '\x155720424b26b6c8a47f63d3fb4b1b970b9239ae0ce09b1c4efbc37247081d8b', '\x02ac8124b864ba96ecab1bedce17a829e716c5486ab86561e539325bb60f0ec9', 'conv_slsxwci4ohi5', '\x5dab4be86648ce6ea01df602f9e052e0', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:01.200Z', 'stopped', 'run_zdqjayx5vens', '\xe5868cf565ce7336765f8f0e0676f63c4f91b46397771864dc7ad0481ba56e93', '\x02ac8124b864ba96ecab1bedce17a829e716c5486ab86561e539325bb60f0ec9', '\x733f1d82e6a911e5df73504eba1a98f127b910e98b559b952cdb8daef3e4d721', 'conv_slsxwci4ohi5', '\x649e7d92f49adb912e6cb36401ccf7e1', '{"conversation":"conv_slsxwci4ohi5","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\x3a1c07947bc703a86ed84a0e8d83cc2cd1c089322a53c1dbaa389e96fba523b0', '\x733f1d82e6a911e5df73504eba1a98f127b910e98b559b952cdb8daef3e4d721', '\x0954f86209f70e47f88b31c882d2b87959571afc6b68b952f5674f4cc58e1b96', 'd22705e025187317da03c93a43f2158f', '\x7d9d597508e8534d5e8426399760098a', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:01.200Z', 'erased', '', '\x765cb2c8d2585648f4ddcd97ed9bbe6b8741f06c4ee618d6bf6fe9413636d252', '\x0954f86209f70e47f88b31c882d2b87959571afc6b68b952f5674f4cc58e1b96', '\x72bf28b1d7789ff9931704a1fcde0b17ea2df56b54aa2c252afbe90f52f484fa', '', '\xc343ad43fa02c2cb7962765ec532d036', '{"erased":[[38,47]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:01.200Z', 'paused', '', '\x22a9ff353e54bdccc3c59171c7711fda3d20db98c58f582d52a15085e8773e78', '\x72bf28b1d7789ff9931704a1fcde0b17ea2df56b54aa2c252afbe90f52f484fa', '\x4776d3f06454f2dc03e2f52fb64673489998454f29b5110891734ae2d6670a31', '', '\x5008690a03f4117f1837975ece9e2f63', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (67, '2000-01-01T00:00:01.200Z', 'started', 'run_fj25qffdg2xs', '\x70b5ba5c44805a8ca22eb05f716a1027e345fa8d4748f010cdf0682f9e96a5f7', '\x4776d3f06454f2dc03e2f52fb64673489998454f29b5110891734ae2d6670a31', '\x6164040eac5c82dabee0d07d5b3b3dbe6a88262fd8472879eb8b97cd48bba1d0', 'conv_7egwj4e57yn7', '\xc9dc007fa96b02cf585c33d12377cbd7', '{"conversation":"conv_7egwj4e57yn7","principal":"held","n":1,"agent":"shop","turn":1,"caller":{"id":"held","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (68, '2000-01-01T00:00:01.200Z', 'replied', 'run_fj25qffdg2xs', '\xf16042b67966bac2341aa538453a575857cdade328de9f4cc86897aa8ff90809', '\x6164040eac5c82dabee0d07d5b3b3dbe6a88262fd8472879eb8b97cd48bba1d0', '\x539f5e51c7c8f57ff78e98f620c7b3171432855f2c63864226d6fdefe0af621b', 'conv_7egwj4e57yn7', '\xc42409b395e8c18becc800da5842a5d1', '{"conversation":"conv_7egwj4e57yn7","principal":"held","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (69, '2000-01-01T00:00:01.200Z', 'decided', 'run_fj25qffdg2xs', '\xbbaaadf3fc7c6e204874df994ca336723dbe7d89400c299618b05f1628b91957', '\x539f5e51c7c8f57ff78e98f620c7b3171432855f2c63864226d6fdefe0af621b', '\xeabc23d1427ee4a78ced408d8af4ddda789eafb22aa71dc05f06ba7c92794b39', 'conv_7egwj4e57yn7', '\xb552643bcf9142ba41d9d044fe4fa631', '{"conversation":"conv_7egwj4e57yn7","principal":"held","n":3,"call":"call_fj25qffdg2xs_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:01.2Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"held","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"held","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_fj25qffdg2xs_1","expires":"2000-01-04T00:00:01.2Z"}');
INSERT INTO bridle.events VALUES (70, '2000-01-01T00:00:01.200Z', 'stopped', 'run_fj25qffdg2xs', '\xc189743cc52ed36a0367429ec8c5b7f5de5d22cd213df3163d7f23d0f4946627', '\xeabc23d1427ee4a78ced408d8af4ddda789eafb22aa71dc05f06ba7c92794b39', '\xd95911f320b22eb24c6be7013d4e8de3065a1229567eb00a264b68ac5900e23f', 'conv_7egwj4e57yn7', '\x6d395f50d03fd58e80a6a2ebf63b74fb', '{"conversation":"conv_7egwj4e57yn7","principal":"held","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (71, '2000-01-01T00:00:01.200Z', 'restored', '', '\xb28e847442ab79455501ef0fd210047d03e769ceb6d78a3e05b6bfdb7f92a4c4', '\xd95911f320b22eb24c6be7013d4e8de3065a1229567eb00a264b68ac5900e23f', '\x0963b1d804f532c1e171c13bfd69ab97374a834aee13671c00d3d048c0a6ff8e', '', '\x827bc73dddb7952df1274265383309cb', '{"cause":"A person said so.","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (72, '2000-01-01T00:00:01.200Z', 'stopped', 'run_abuxf6dxwrwa', '\xd90bb41c9a639ca96a78f08c22a61a4247931ed5d3f283fd7ba96a0419d64851', '\x0963b1d804f532c1e171c13bfd69ab97374a834aee13671c00d3d048c0a6ff8e', '\x962262da8227efc51adbd8ae87e6ae6f36ebfbafc53fd3d8a975d7e6bad9ac13', 'conv_yukurszptcya', '\x907f2226bcd566b466b9a7c747f1f94b', '{"conversation":"conv_yukurszptcya","principal":"waiting","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (73, '2000-01-01T00:00:01.200Z', 'stopped', 'run_c4ivroiypfbc', '\x3c96b480dcd7a3ade2f5ab4cab5026848a867ca045901c0988ff985e9bcb42a9', '\x962262da8227efc51adbd8ae87e6ae6f36ebfbafc53fd3d8a975d7e6bad9ac13', '\x6dc7e85d65f04b16e0a950b14827fda339d88a44b1b386562c492d689d2d42d6', 'conv_zcaqlcotl7bw', '\x719f5c8637e4ee2ed46a0919e124cf4d', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":6,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (74, '2000-01-01T00:00:01.200Z', 'stopped', 'run_fj25qffdg2xs', '\x00bd50fbe9c941d9ea99664d028d6b4b27bae1388e79e42d79707c4bad939221', '\x6dc7e85d65f04b16e0a950b14827fda339d88a44b1b386562c492d689d2d42d6', '\x44fa94361092027d87fb4b7e8cf1c6f244f8c48afe1ffa31a5235f8d57d48aaf', 'conv_7egwj4e57yn7', '\x6c6339fd28a3a72c424b64c1349a7b46', '{"conversation":"conv_7egwj4e57yn7","principal":"held","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (75, '2000-01-01T00:00:01.200Z', 'released', 'run_abuxf6dxwrwa', '\x677f5592ca0164fe3b0af522f82cf944a7f2744a830d613a86f27f2cab41839b', '\x44fa94361092027d87fb4b7e8cf1c6f244f8c48afe1ffa31a5235f8d57d48aaf', '\x2805340e4e94fb28acfb91a58cf293ba680b4f5d7658d676ac152ce33122def2', 'conv_yukurszptcya', '\x0f555e0c49a5275097d26ea03faf9f7b', '{"conversation":"conv_yukurszptcya","principal":"waiting","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (76, '2000-01-01T00:00:01.200Z', 'stopped', 'run_abuxf6dxwrwa', '\xcfcc928e9508bd13a26b4c16541f0944559fc848a2cda1771e80534ad895953e', '\x2805340e4e94fb28acfb91a58cf293ba680b4f5d7658d676ac152ce33122def2', '\xf8bd408a24b867f6ec85ca70d7ad27d09335d84b748c74f63636cc6e668d9583', 'conv_yukurszptcya', '\xcaee69e436ed9dd634e6eca73422416a', '{"conversation":"conv_yukurszptcya","principal":"waiting","n":7,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (77, '2000-01-01T00:00:01.200Z', 'released', 'run_c4ivroiypfbc', '\x48144d600389879a0dac72b680f56575c5d1610e7a696201cc9cb5e3eae442b7', '\xf8bd408a24b867f6ec85ca70d7ad27d09335d84b748c74f63636cc6e668d9583', '\xab9c86f44e38f482a3ea456e77c10dfdbcb77acb516d180f81177a0bf0f0e352', 'conv_zcaqlcotl7bw', '\xb481c7e8f2a4a0ba9bd8a5302225e145', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":7,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (78, '2000-01-01T00:00:01.200Z', 'stopped', 'run_c4ivroiypfbc', '\x56fb6ed8429b8db9710f79960a2fe6610ce290475022e7b3dcc44ed6c8a2ae95', '\xab9c86f44e38f482a3ea456e77c10dfdbcb77acb516d180f81177a0bf0f0e352', '\x0b67a1470720b0cd46f0a6014b69d0475e39caf51ee02c266622387e9e538838', 'conv_zcaqlcotl7bw', '\x186d49db54d94230c0b7da378eac752b', '{"conversation":"conv_zcaqlcotl7bw","principal":"in_doubt","n":8,"reason":"in_doubt","detail":"Nobody knows whether refund (call_c4ivroiypfbc_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (79, '2000-01-01T00:00:01.200Z', 'rotated', '', '\xd2600401886f2bb40b996171a42f6bfc438b5577beff0805dbecb26148b44e43', '\x0b67a1470720b0cd46f0a6014b69d0475e39caf51ee02c266622387e9e538838', '\xa00f14d5fc564b26f00bc5d36a17766c0b2903b5f71d6df02d8acf2b8f84f3c1', '', '\x45d392d5683115b64547c5de8c27ba99', '{"previous":"bridle+6b25afdd+AQmjynnziACVUbG+j52waaN02vqXfiXNvh5sVN5fzYKh","key":"bridle+3bfac012+AeRlwBotJ2nhLo7cqrKgCM0ZQ+mhbaNMkGuOol+0rTiP","by":"dana","verified":false}');



INSERT INTO bridle.format VALUES (1);
INSERT INTO bridle.format VALUES (2);






INSERT INTO bridle.locks VALUES ('c43fe365808e169073c919b9c5db13e0', 'run_c4ivroiypfbc', 'call_c4ivroiypfbc_1', 'in_doubt');



INSERT INTO bridle.open_approvals VALUES (21, 'apr_abuxf6dxwrwa_1', 'run_abuxf6dxwrwa', 946944000000);
INSERT INTO bridle.open_approvals VALUES (69, 'apr_fj25qffdg2xs_1', 'run_fj25qffdg2xs', 946944001200);






INSERT INTO bridle.pauses VALUES ('shop', 'mail');



INSERT INTO bridle.policies VALUES ('e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f', 'shop', 0);












INSERT INTO bridle.river_migration VALUES ('main', 1, '2026-12-25 17:12:39.935667+00');
INSERT INTO bridle.river_migration VALUES ('main', 2, '2026-12-25 17:12:39.940349+00');
INSERT INTO bridle.river_migration VALUES ('main', 3, '2026-12-25 17:12:39.952144+00');
INSERT INTO bridle.river_migration VALUES ('main', 4, '2026-12-25 17:12:39.953787+00');
INSERT INTO bridle.river_migration VALUES ('main', 5, '2026-12-25 17:12:39.957943+00');
INSERT INTO bridle.river_migration VALUES ('main', 6, '2026-12-25 17:12:39.966178+00');
INSERT INTO bridle.river_migration VALUES ('main', 7, '2026-12-25 17:12:39.969546+00');
INSERT INTO bridle.river_migration VALUES ('main', 8, '2026-12-25 17:12:39.975425+00');









INSERT INTO bridle.runs VALUES (1, 'run_hzpfacgjvwhn', 'conv_e3nkq6qiota2', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (9, 'run_s3tyzlecxu62', 'conv_bvhylltjnr7s', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (19, 'run_abuxf6dxwrwa', 'conv_yukurszptcya', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684801200, 'library', false);
INSERT INTO bridle.runs VALUES (23, 'run_vevkcjrkockc', 'conv_fsr75zz53ehi', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (28, 'run_75xu2jtdwo2i', 'conv_3jro2mxm2esl', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (33, 'run_otjiu5ouxc6a', 'conv_low7l73tm4ca', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (48, 'run_c4ivroiypfbc', 'conv_zcaqlcotl7bw', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684801200, 'library', false);
INSERT INTO bridle.runs VALUES (53, 'run_zdqjayx5vens', 'conv_slsxwci4ohi5', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false);
INSERT INTO bridle.runs VALUES (67, 'run_fj25qffdg2xs', 'conv_7egwj4e57yn7', 1, 'shop', 'held', 'blocked', 'restored', 946684801200, 946684801200, 'library', false);



INSERT INTO bridle.standings VALUES ('66043414a4eac8f9aa83ab0720f506f2', 'locked', 100, true);



SELECT pg_catalog.setval('bridle.river_job_id_seq', 1, false);



SELECT pg_catalog.setval('bridle.river_notification_id_seq', 1, false);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (bucket, at_ms, seq);



ALTER TABLE ONLY bridle.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (run);



ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT locks_call_id_key UNIQUE (call_id);



ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT locks_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_id_key UNIQUE (id);



ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (target, seq);



ALTER TABLE ONLY bridle.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (agent, tool);



ALTER TABLE ONLY bridle.policies
    ADD CONSTRAINT policies_pkey PRIMARY KEY (digest);



ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT request_keys_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT request_keys_run_key UNIQUE (run);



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



ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_id_key UNIQUE (id);



ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (subject);



CREATE INDEX charges_by_call ON bridle.charges USING btree (call_id);



CREATE INDEX events_by_conversation ON bridle.events USING btree (conversation, seq);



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



CREATE INDEX runs_by_principal ON bridle.runs USING btree (principal, seq);



CREATE INDEX runs_by_state ON bridle.runs USING btree (state, seq);



CREATE INDEX runs_ready ON bridle.runs USING btree (seq) WHERE ready;




