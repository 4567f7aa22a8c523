// Cordon's topics through Confluent's clients. Nothing here is Cordon's own code or schemas.
import { randomUUID } from 'node:crypto'
import kafkaClient from '@confluentinc/kafka-javascript'
import registryClient from '@confluentinc/schemaregistry'

const { Kafka, logLevel } = kafkaClient.KafkaJS
const { AvroDeserializer, AvroSerializer, SchemaRegistryClient, SerdeType } = registryClient

/** @type {(name: string) => string} */
const setting = (name) => {
  const value = process.env[name]
  if (!value) {
    console.error(`Set ${name}; 'cordon status' prints the addresses.`)
    process.exit(2)
  }
  return value
}

const kafka = new Kafka({ kafkaJS: { brokers: setting('KAFKA').split(','), logLevel: logLevel.ERROR } })
const registry = new SchemaRegistryClient({ baseURLs: [setting('SCHEMA_REGISTRY')] })
const deserializer = new AvroDeserializer(registry, SerdeType.VALUE, {})
// It derives a schema from each value and registers it: a producer writes only the fields it needs.
const serializer = new AvroSerializer(registry, SerdeType.VALUE, { autoRegisterSchemas: true })

/**
 * Writes one record.
 * @param {string} topic
 * @param {string} key
 * @param {object} record
 * @returns {Promise<void>}
 */
export async function send(topic, key, record) {
  const producer = kafka.producer({ kafkaJS: { acks: -1 } })
  await producer.connect()
  try {
    await producer.send({ topic, messages: [{ key, value: await serializer.serialize(topic, record) }] })
  } finally {
    await producer.disconnect()
  }
}

/**
 * Passes each record with a key to `visit`, from the topics' beginning, until that returns true.
 * @param {string[]} topics
 * @param {string} key
 * @param {(type: string, record: any) => boolean | Promise<boolean>} visit
 * @returns {Promise<void>}
 */
export async function follow(topics, key, visit) {
  const consumer = kafka.consumer({
    kafkaJS: { groupId: `example-${randomUUID()}`, fromBeginning: true, autoCommit: false, maxWaitTimeInMs: 100 },
  })
  await consumer.connect()
  try {
    await consumer.subscribe({ topics })
    await new Promise((resolve, reject) => {
      let done = false
      const eachMessage = async ({ topic, message }) => {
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
