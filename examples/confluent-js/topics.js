// Cordon's topics through Confluent's clients. Nothing here is Cordon's own code or schemas.
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import kafkaClient from '@confluentinc/kafka-javascript'
import registryClient from '@confluentinc/schemaregistry'

const { Kafka, logLevel } = kafkaClient.KafkaJS
const { AvroDeserializer, AvroSerializer, SchemaRegistryClient, SerdeType } = registryClient

/** @typedef {{ kafka: InstanceType<typeof Kafka>, registry: InstanceType<typeof SchemaRegistryClient>, group: string }} Login */

/**
 * Logs in with a file that `cordon kafka-config ROLE --json` printed.
 * @param {string} file
 * @returns {Login}
 */
export function logIn(file) {
  const { properties, schema_registry: registry, group_prefix: group } = JSON.parse(readFileSync(file, 'utf8'))
  return {
    kafka: new Kafka({ ...properties, kafkaJS: { logLevel: logLevel.ERROR } }),
    registry: new SchemaRegistryClient({
      baseURLs: [registry['schema.registry.url']],
      basicAuthCredentials: { credentialsSource: 'USER_INFO', userInfo: registry['basic.auth.user.info'] },
    }),
    group,
  }
}

/**
 * Writes one record.
 * @param {Login} login
 * @param {string} topic
 * @param {string} key
 * @param {object} record
 * @returns {Promise<void>}
 */
export async function send({ kafka, registry }, topic, key, record) {
  // It derives a schema from each value and registers it: a producer writes only the fields it needs.
  const serializer = new AvroSerializer(registry, SerdeType.VALUE, { autoRegisterSchemas: true })
  const producer = kafka.producer({ kafkaJS: { acks: -1 } })
  await producer.connect()
  try {
    await producer.send({ topic, messages: [{ key, value: await serializer.serialize(topic, record) }] })
  } finally {
    await producer.disconnect()
  }
}

/**
 * Passes each record with a key to `visit`, from the topic's beginning, until that returns true.
 * @param {Login} login
 * @param {string} topic
 * @param {string} key
 * @param {(type: string, record: any) => boolean | Promise<boolean>} visit
 * @returns {Promise<void>}
 */
export async function follow({ kafka, registry, group }, topic, key, visit) {
  const deserializer = new AvroDeserializer(registry, SerdeType.VALUE, {})
  const consumer = kafka.consumer({
    kafkaJS: { groupId: group + randomUUID(), fromBeginning: true, autoCommit: false, maxWaitTimeInMs: 100 },
  })
  await consumer.connect()
  try {
    await consumer.subscribe({ topics: [topic] })
    await new Promise((resolve, reject) => {
      let done = false
      const eachMessage = async ({ message }) => {
        if (done || message.key?.toString() !== key) return
        try {
          done = await visit(String(message.headers.type), await deserializer.deserialize(topic, message.value))
          if (done) resolve()
        } catch (error) {
          reject(error)
        }
      }
      consumer.run({ eachMessage }).catch(reject)
    })
  } finally {
    await consumer.disconnect()
  }
}
