<?xml version="1.0" encoding="UTF-8"?>
<phpunit bootstrap="tests/bootstrap.php" cacheResult="false" colors="true" defaultTestSuite="import,platform"
         convertDeprecationsToExceptions="true" failOnRisky="true" failOnWarning="true">
    <testsuites>
        <testsuite name="import">
            <directory>tests/Import</directory>
        </testsuite>
        <testsuite name="platform">
            <directory>tests/Platform</directory>
        </testsuite>
        <testsuite name="fault">
            <directory>tests/Fault</directory>
        </testsuite>
        <testsuite name="shop">
            <directory>tests/Shop</directory>
        </testsuite>
    </testsuites>
</phpunit>
