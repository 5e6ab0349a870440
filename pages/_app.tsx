import '../app/globals.css'

export { default } from 'next/app'
